"""The speech engines. Each turns a sentence into the bytes of a sound file."""

import io
import os
import threading
import time
import wave
from pathlib import Path
from typing import Any

_WORDS_A_MINUTE = 170
_RENDER_SECONDS = 30.0  # the game gives up sooner
# SAPI gives no gender in pyttsx3 2.98, so its usual women are known by name.
_WOMEN = ("zira", "hazel", "susan", "hortense", "julie", "caroline")


class UnknownVoice(Exception):
    pass


def choose_voice(voices: list[Any], language: str, name: str) -> Any:
    """The named voice, else a woman's voice in the language, else any in the language."""
    if name:
        wanted = name.casefold()
        exact = [v for v in voices if wanted in (v.id.casefold(), v.name.casefold())]
        exact += [v for v in voices if v.id.casefold().endswith(f"/{wanted}")]
        exact += [v for v in voices if wanted in v.languages]
        found = exact or [v for v in voices if wanted in v.name.casefold()]
    else:
        found = [voice for voice in voices if _speaks(voice, language)]
        found.sort(key=lambda voice: not _is_woman(voice))
    if not found:
        raise UnknownVoice(f"the system has no voice for {name or language!r:.60}")
    return found[0]


def _speaks(voice: Any, language: str) -> bool:
    tags = [str(tag).lower().replace("_", "-").partition("-")[0] for tag in voice.languages]
    return language in tags or f"_{language}-" in voice.id.lower()


def _is_woman(voice: Any) -> bool:
    return "female" in str(voice.gender).lower() or any(n in voice.name.lower() for n in _WOMEN)


class SystemEngine:
    """pyttsx3: eSpeak NG on Linux, the system's own voices on macOS and Windows."""

    def __init__(self, language: str, name: str, espeak: str, scratch: Path) -> None:
        import pyttsx3

        self._engine = pyttsx3.init()
        self._file = scratch / "sentence.wav"
        self._finished = threading.Event()
        self._error: Exception | None = None
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        self._engine.connect("error", self._on_error)
        voices = self._engine.getProperty("voices")
        self._driver = self._engine.proxy._module.__name__.rpartition(".")[2]
        self._espeak = self._driver == "espeak"
        if self._espeak:
            # eSpeak lists only men. A woman is a variant laid over one, after a plus sign.
            usual, _, woman = espeak.partition("+")
            base, _, variant = name.partition("+")
            voice = choose_voice(voices, language, base or usual)
            self.name = f"{voice.id}+{variant or woman}"
        else:
            voice = choose_voice(voices, language, name)
            self.name = voice.id
        # Its own name for the voice is lower-cased, which eSpeak's file names are not always.
        self._engine.setProperty(
            "voice", self.name.rpartition("/")[2] if self._espeak else voice.id
        )
        if not self._espeak:
            self.name = voice.name

    def _on_error(self, exception: Exception, **_: object) -> None:
        self._error = exception
        self._finished.set()

    def _let_espeak_catch_up(self) -> None:
        """runAndWait begins by cancelling what eSpeak has queued: the voice and rate just set."""
        from pyttsx3.drivers import _espeak

        self._engine.proxy.setBusy(False)
        while _espeak.IsPlaying():
            time.sleep(0.001)

    def render(self, text: str, speed: float) -> bytes:
        self._finished.clear()
        # 2.99 leaves its queue running after the first sentence. The next then begins before the
        # driver's loop does, and the loop's first act is to cancel it.
        self._engine.proxy.setBusy(True)
        self._engine.setProperty("rate", round(_WORDS_A_MINUTE * speed))
        self._engine.save_to_file(text, str(self._file))
        if self._espeak:
            self._let_espeak_catch_up()
        self._engine.runAndWait()
        # runAndWait can return before the file is written. SAPI has written it, and sends no event.
        if self._driver != "sapi5":
            self._finished.wait(_RENDER_SECONDS if self._espeak else 0.5)
        if self._error:
            raise self._error
        deadline = time.monotonic() + 1
        while not self._file.exists() and time.monotonic() < deadline:
            time.sleep(0.01)
        sound = self._file.read_bytes()
        self._file.unlink()  # or the next failure would repeat this sentence
        return sound


class PiperEngine:
    def __init__(self, model: Path) -> None:
        import json

        import onnxruntime
        from piper import PiperConfig, PiperVoice

        # PiperVoice.load would spin on every core, and starve the listener.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = max(1, min(3, (os.cpu_count() or 1) - 1))
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
        session = onnxruntime.InferenceSession(str(model), options, ["CPUExecutionProvider"])
        self._voice = PiperVoice(session=session, config=config)
        self.name = model.stem

    def render(self, text: str, speed: float) -> bytes:
        from piper import SynthesisConfig

        manner = SynthesisConfig(length_scale=self._voice.config.length_scale / speed)
        sound = io.BytesIO()
        with wave.open(sound, "wb") as file:
            file.setparams((1, 2, self._voice.config.sample_rate, 0, "NONE", ""))
            for chunk in self._voice.synthesize(text, manner):
                file.writeframes(chunk.audio_int16_bytes)
        return sound.getvalue()
