"""The checks that make no sound. None downloads or changes anything."""

import importlib.metadata
import importlib.util
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from voicemaster.audio.devices import Devices, Missing, portaudio_remedy
from voicemaster.audio.echo import speex
from voicemaster.box.doctor.finding import Finding, failed
from voicemaster.hearing.recogniser import SpeechModel
from voicemaster.hearing.speakers.encoder import Encoder
from voicemaster.hearing.whisper import Whisper
from voicemaster.listening import vocabulary
from voicemaster.models.catalogue import Entry, entries
from voicemaster.models.store import (
    installed,
    installed_speech_model,
    installed_voices,
)
from voicemaster.settings.config import Config
from voicemaster.synthesis.pronounce import load_pronunciation
from voicemaster.synthesis.synthesiser import NoVoice, Synthesiser, choices, lacking_voice
from voicemaster.system.errors import BadInput
from voicemaster.system.files import is_there
from voicemaster.understanding.phrases import Phrasebook

# Each library, what to import to prove it, and the system package that it needs.
_LIBRARIES = (
    ("vosk", "vosk", "libatomic1"),
    ("sounddevice", "sounddevice", "libportaudio2"),
    ("pyttsx3", "pyttsx3.drivers.espeak" if sys.platform == "linux" else "pyttsx3", "espeak-ng"),
)


def libraries(config: Config) -> Iterator[Finding]:
    for name, module, package in _LIBRARIES:
        if problem := _import_problem(module):
            missing = "ModuleNotFoundError" in problem or sys.platform != "linux"
            remedy = "Install voicemaster again." if missing else _apt(package)
            if name == "sounddevice":
                remedy = portaudio_remedy(problem)
            yield Finding(name, "failed", problem, remedy)
        else:
            yield Finding(name, "ok", _version(name))
    if speex.library():
        yield Finding("speexdsp", "ok", "installed")
    elif config.hearing.echo_cancelling == "auto":
        remedy = _apt("libspeexdsp1") if sys.platform == "linux" else "See docs/voice.md."
        yield Finding("speexdsp", "warning", "missing, so she listens only between lines", remedy)
    if importlib.util.find_spec("piper"):
        yield Finding("piper", "ok", _version("piper-tts"))
    elif installed_voices(config.language) and config.voice.engine != "pyttsx3":
        remedy = "Install the piper extra: see docs/voice.md."
        yield Finding("piper", "warning", "missing, though a voice for it is installed", remedy)
    if entry := lacking_voice(config):
        remedy = f"Run `voicemaster models install {entry.name}`, or start a game with a network."
        yield Finding("piper voice", "warning", "is not installed yet", remedy)


def model(config: Config) -> tuple[Finding, SpeechModel | None]:
    language = config.language
    try:
        given = config.hearing.model
        if folder := Path(given) if given else installed_speech_model(language):
            is_there(folder / "am")  # raises for a closed folder, which would pass for an empty one
            return Finding("model", "ok", str(folder)), SpeechModel(folder)
        name = next((entry.name for entry in entries("speech", language)), "ZIP")
    except (BadInput, OSError) as error:
        return failed("model", error), None
    remedy = f"Run `voicemaster models install {name}`."
    return Finding("model", "failed", f"none is installed for {language!r}", remedy), None


def speaker_model(config: Config) -> Finding:
    if not config.hearing.voices:
        return Finding("voice prints", "skipped", "the setting hearing.voices is off")
    loss = "she cannot tell the players' voices apart"
    return _optional("voice prints", entries("speaker")[0], Encoder, loss)


def rescoring_model(config: Config) -> Finding:
    if not config.hearing.second_opinion:
        return Finding("whisper", "skipped", "the setting hearing.second_opinion is off")
    for entry in entries("rescoring", config.language):
        return _optional("whisper", entry, Whisper, "she hears less well")
    return Finding("whisper", "skipped", f"there is no model for {config.language!r}")


def _optional(check: str, entry: Entry, load: Callable[[Path], object], loss: str) -> Finding:
    """Never worse than a warning, since she plays without it."""
    try:
        if folder := installed(entry.name):
            load(folder)
            return Finding(check, "ok", str(folder))
    except (BadInput, OSError) as error:
        return replace(failed(check, error), status="warning")
    remedy = f"Run `voicemaster models install {entry.name}`, or start a game with a network."
    return Finding(check, "warning", f"no model is installed, so {loss}", remedy)


def words(speech: SpeechModel | None, phrases: Phrasebook | None) -> Finding:
    if speech is None or phrases is None:
        return Finding("vocabulary", "skipped", "it needs the model and her phrases")
    unknown, unspoken = vocabulary.check(speech, phrases)
    lacking = f"the model lacks {len(unknown)} of her words ({_some(unknown)})"
    if unspoken:
        detail = f"{lacking}, so these cannot be spoken: {_some(unspoken)}"
        remedy = "Check that the model is for this language, or add phrases in words that it has."
        return Finding("vocabulary", "failed", detail, remedy)
    detail = f"every meaning can be spoken; {lacking}" if unknown else "the model has every word"
    return Finding("vocabulary", "ok", detail)


def devices(found: Devices, rate: int = 0) -> Iterator[Finding]:
    for role, device in (("microphone", found.microphone), ("speaker", found.speaker)):
        if isinstance(device, Missing):
            yield Finding(role, "failed", device.cause, device.remedy)
        elif device:
            others = [name for name in getattr(found, f"{role}s") if name != device.name]
            detail = f"{device.name} ({device.rate} Hz, {device.channels} ch)"
            detail += f"; also: {', '.join(others)}" if others else ""
            if rate in (0, device.rate):
                yield Finding(role, "ok", detail)
            else:
                yield Finding(role, "warning", detail, f"It refuses devices.rate = {rate}.")


def voice(config: Config) -> Iterator[Finding]:
    try:
        pronunciation = load_pronunciation(config.language, config.own_lines)
        for choice in choices(config):
            engine = Synthesiser(choice, pronunciation)
            try:
                engine.render(pronunciation.probe)
                yield Finding("voice", "ok", f"{choice.engine}, {engine.name}")
            except NoVoice as error:
                yield Finding("voice", "failed", error.cause, error.remedy)
            finally:
                engine.close()
    except (BadInput, OSError) as error:
        yield failed("voice", error)


def _import_problem(module: str) -> str:
    """In a process of its own, where a library can neither hang the doctor nor print over it."""
    try:
        command = [sys.executable, "-P", "-c", f"import {module}"]
        tried = subprocess.run(command, capture_output=True, timeout=20, check=False)
    except subprocess.TimeoutExpired:
        return "it hangs as it starts"
    complaint = tried.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return (complaint or "it crashes as it starts") if tried.returncode else ""


def _version(distribution: str) -> str:
    try:
        return importlib.metadata.version(distribution)
    except importlib.metadata.PackageNotFoundError:
        return "installed"


def _apt(package: str) -> str:
    return f"Run `sudo apt install {package}`."


def _some(names: list[str]) -> str:
    return ", ".join(names[:8]) + (", …" if len(names) > 8 else "")
