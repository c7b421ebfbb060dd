"""One speech engine, in a worker with a deadline."""

import importlib.util
import io
import json
import os
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voicemaster.audio.samples import VOICE_RATE, Samples
from voicemaster.audio.worker_process import WorkerProcess
from voicemaster.audio.workers.wire import Message
from voicemaster.models.catalogue import Entry, entries
from voicemaster.models.store import installed_voices
from voicemaster.settings.config import Config
from voicemaster.synthesis.pronounce import Pronunciation
from voicemaster.system.errors import BadInput

START_SECONDS = {"pyttsx3": 8.0, "piper": 30.0}
RENDER_SECONDS = {"pyttsx3": 2.0, "piper": 8.0}  # and as long again for 200 characters
_PEAK = 0.9
_MARGIN = VOICE_RATE // 200


class NoVoice(Exception):
    """The engine did not start, failed or hung."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause}. {remedy}")
        self.cause, self.remedy = cause, remedy


@dataclass(frozen=True)
class Choice:
    language: str
    name: str = ""  # of a system voice
    model: Path | None = None  # of a Piper voice

    @property
    def engine(self) -> str:
        return "piper" if self.model else "pyttsx3"


def lacking_voice(config: Config) -> Entry | None:
    """The catalogue's voice that she would use, if Piper is there and only that is missing."""
    name, language = config.voice.name, config.language
    if config.voice.engine == "pyttsx3" or not importlib.util.find_spec("piper"):
        return None
    if name:
        have = [voice.stem for voice in installed_voices()]
        return next((e for e in entries("voice") if e.name == name and name not in have), None)
    return None if installed_voices(language) else next(iter(entries("voice", language)), None)


def fetch_voice(config: Config) -> None:
    if entry := lacking_voice(config):
        from voicemaster.models.install import download

        try:
            download(entry)
        except BadInput as error:
            remedy = f'{error.remedy} To do without, set voice.engine = "pyttsx3".'
            raise BadInput(error.thing, error.cause, remedy) from None


def choices(config: Config) -> list[Choice]:
    """The voices to use, best first. The system's is always there to fall back on."""
    engine, name, language = config.voice.engine, config.voice.name, config.language
    if engine == "pyttsx3":
        return [Choice(language, config.voice.system_name)]
    if name:
        models = [voice for voice in installed_voices() if voice.stem == name]
    else:
        models = installed_voices(language)
    if models and importlib.util.find_spec("piper"):
        return [Choice(language, model=models[0]), Choice(language)]
    if engine == "piper" and not importlib.util.find_spec("piper"):
        remedy = 'Install the piper extra (docs/voice.md), or set it to "auto".'
        raise BadInput("the setting voice.engine", "Piper is not installed", remedy)
    if engine == "piper":
        cause = f"no Piper voice is installed for {name or language!r:.60}"
        raise BadInput("the setting voice.engine", cause, "See `voicemaster models`.")
    return [Choice(language, "" if models else name)]


class Synthesiser:
    """Not for two threads at once, except `interrupt`."""

    def __init__(self, choice: Choice, pronunciation: Pronunciation) -> None:
        self.choice = choice
        self.name = ""
        self._espeak = pronunciation.espeak
        self._child: WorkerProcess | None = None
        self._scratch = ""

    def render(self, sentence: str, speed: float = 1.0) -> Samples:
        """At VOICE_RATE, with no silence at either end. The worker starts when it is needed."""
        try:
            child = self._child or self._start()
            child.send(Message.RENDER, json.dumps({"text": sentence, "speed": speed}).encode())
            seconds = RENDER_SECONDS[self.choice.engine] * (1 + len(sentence) / 200)
            return decode(self._reply(child, seconds))
        except (OSError, soundfile.SoundFileError) as error:
            self.close()
            raise self._failure(str(error)) from None
        except (NoVoice, BadInput):
            self.close()
            raise

    def interrupt(self) -> None:
        if child := self._child:
            child.kill()

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()
        if self._scratch:
            shutil.rmtree(self._scratch, ignore_errors=True)

    def _start(self) -> WorkerProcess:
        # pyttsx3 renders only to a file. In memory, that spares a box's SD card.
        in_memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
        self._scratch = tempfile.mkdtemp(prefix="voicemaster-", dir=in_memory)
        choice = self.choice
        argument = {"language": choice.language, "name": choice.name, "espeak": self._espeak}
        argument |= {"model": str(choice.model or ""), "scratch": self._scratch}
        self._child = child = WorkerProcess("voicemaster.synthesis.worker", argument)
        ready = json.loads(self._reply(child, START_SECONDS[choice.engine]))
        if "unknown" in ready and choice.name:
            remedy = "Name an installed voice (docs/voice.md), or leave it empty."
            raise BadInput("the setting voice.name", ready["unknown"], remedy)
        if "unknown" in ready:
            raise NoVoice(ready["unknown"], "Add one in the system's speech settings.")
        self.name = ready["name"]
        return child

    def _reply(self, child: WorkerProcess, seconds: float) -> bytes:
        match child.receive(seconds):
            case Message.FAILED, why:
                raise self._failure(why.decode(errors="replace"))
            case _, body:
                return body
        raise self._failure("it hangs" if child.late else "it stopped")

    def _failure(self, cause: str) -> NoVoice:
        if self.choice.model:
            remedy = f"Run `voicemaster models install {self.choice.model.stem}` again."
        elif sys.platform == "linux":
            remedy = "Run `sudo apt install espeak-ng`."
        else:
            remedy = "Check the system's speech settings."
        return NoVoice(f"{self.choice.engine} does not speak ({cause:.200})", remedy)


def decode(sound: bytes) -> Samples:
    """By its header: macOS writes AIFF whatever the file is called."""
    frames, rate = soundfile.read(io.BytesIO(sound), dtype="float32", always_2d=True)
    samples: Samples = frames.mean(axis=1)
    peak = float(np.abs(samples).max(initial=0))
    if peak < 1e-3:
        raise soundfile.SoundFileError("it rendered only silence")
    loud = np.flatnonzero(np.abs(samples) > peak / 100)
    samples = samples[max(0, loud[0] - _MARGIN) : loud[-1] + _MARGIN] * np.float32(_PEAK / peak)
    return samples if rate == VOICE_RATE else soxr.resample(samples, rate, VOICE_RATE)
