"""The microphone and the speaker, kept open for as long as they exist, and found again after."""

import json
import sys
import threading
import time
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
import soxr

from voicemaster.audio.conditioning import Conditioner
from voicemaster.audio.samples import RATE, VOICE_RATE, Samples, from_pcm, to_pcm
from voicemaster.audio.worker_process import WorkerProcess
from voicemaster.audio.workers.wire import Message

RETRY_SECONDS = 1.0
_CARD = "voicemaster.audio.workers.sound_card"
_OPEN_SECONDS = 10.0
_SILENT_SECONDS = 2.0
_STUCK_SECONDS = 30.0


@dataclass(frozen=True)
class Device:
    name: str
    rate: int
    channels: int
    latency: float


@dataclass(frozen=True)
class Missing:
    cause: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.cause}. {self.remedy}"


@dataclass(frozen=True)
class Devices:
    """None stands for a device that was not asked for."""

    microphone: Device | Missing | None = None
    speaker: Device | Missing | None = None
    microphones: list[str] = field(default_factory=list)
    speakers: list[str] = field(default_factory=list)


class CardObserver(Protocol):
    """Told of everything, in order, on the card's thread. Samples are mono at 16 kHz."""

    def opened(self, devices: Devices) -> None:
        """Whatever was queued for the speaker before this is lost."""

    def heard(self, samples: Samples) -> None: ...

    def played(self, samples: Samples) -> None: ...

    def reached(self, mark: int) -> None: ...


class SoundCard:
    def __init__(self, names: dict[str, str], observer: CardObserver, rate: int = 0) -> None:
        """`names` has part of a name, or "" for the default, under each role that is wanted."""
        self._names, self._observer, self._rate = names, observer, rate
        self._child: WorkerProcess | None = None
        self._speaker: Device | None = None
        self._dozing = False
        self._promised: dict[str, str] = {}  # what a search has just found
        self._letdowns = 0
        self._closed = threading.Event()
        self._turned = time.monotonic()
        self._thread = threading.Thread(target=self._run, name="sound-card", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if child := self._child:
            child.kill()
        if self._thread.is_alive():
            self._thread.join(3)

    def healthy(self) -> bool:
        return self._thread.is_alive() and time.monotonic() - self._turned < _STUCK_SECONDS

    def want(self, role: str, name: str) -> None:
        """Open that device too, from now on."""
        if role not in self._names:
            self._names = self._names | {role: name}
            if child := self._child:
                child.kill()

    def play(self, samples: Samples) -> None:
        """Queue samples, which are at VOICE_RATE."""
        self._send_sound(Message.PLAY, samples)

    def cue(self, samples: Samples) -> None:
        self._send_sound(Message.CUE, samples)

    def mark(self, number: int) -> None:
        self._send(Message.MARK, str(number).encode())

    def hush(self) -> None:
        self._send(Message.HUSH)

    def doze(self, dozing: bool) -> None:
        if dozing != self._dozing:
            self._dozing = dozing
            self._send(Message.DOZE, bytes([dozing]))

    def _send(self, kind: Message, body: bytes = b"") -> None:
        if child := self._child:
            child.send(kind, body)

    def _send_sound(self, kind: Message, samples: Samples) -> None:
        if speaker := self._speaker:
            if speaker.rate != VOICE_RATE:
                samples = soxr.resample(samples, VOICE_RATE, speaker.rate)
            self._send(kind, to_pcm(np.repeat(samples, speaker.channels)))

    def _run(self) -> None:
        while not self._closed.is_set():
            self._turned = time.monotonic()
            names, worked = self._names, False
            try:
                self._child = child = WorkerProcess(_CARD, {"names": names, "rate": self._rate})
            except OSError as error:
                self._observer.opened(_all_missing(names, f"cannot be reached ({error})"))
            else:
                try:
                    worked = self._serve(child, names)
                finally:
                    self._child = self._speaker = None
                    child.close()
            self._closed.wait(0.05 if worked else RETRY_SECONDS)

    def _serve(self, child: WorkerProcess, names: dict[str, str]) -> bool:
        """Run one worker to its end. True if it opened anything."""
        devices = _opened(child, names)
        if self._closed.is_set():
            return False
        microphone, speaker = devices.microphone, devices.speaker
        self._speaker = speaker if isinstance(speaker, Device) else None
        self._observer.opened(devices)
        missing = {r: n for r, n in names.items() if isinstance(getattr(devices, r), Missing)}
        if missing == names:
            return False
        child.send(Message.DOZE, bytes([self._dozing]))
        over = threading.Event()
        # A device that opens alone but not beside the other must not interrupt her for ever.
        self._letdowns = self._letdowns + 1 if missing and missing == self._promised else 0
        self._promised = {}
        if missing:
            args = (missing, child, over)
            threading.Thread(target=self._search, args=args, name="search", daemon=True).start()
        hear, overhear = _conditioner(microphone), _conditioner(speaker)
        while message := child.receive(_SILENT_SECONDS):
            self._turned = time.monotonic()
            match message:
                case Message.HEARD, pcm:
                    self._observer.heard(hear(from_pcm(pcm)))
                case Message.PLAYED, pcm:
                    self._observer.played(overhear(from_pcm(pcm)))
                case Message.MARK, label:
                    self._observer.reached(int(label))
        over.set()
        return True

    def _search(
        self, missing: dict[str, str], holder: WorkerProcess, over: threading.Event
    ) -> None:
        """Look for one device while the other is in use, and reopen both once it is there."""
        while not over.wait(RETRY_SECONDS * 4 ** min(self._letdowns, 4)):
            try:
                devices = survey(missing, self._rate)
            except OSError:
                continue
            if any(isinstance(getattr(devices, role), Device) for role in missing):
                self._promised = missing
                holder.kill()
                return


def survey(names: dict[str, str], rate: int = 0) -> Devices:
    """Open the devices once, and let go of them."""
    child = WorkerProcess(_CARD, {"names": names, "rate": rate})
    try:
        return _opened(child, names)
    finally:
        child.close()


def portaudio_remedy(error: str) -> str:
    """For what `import sounddevice` raised."""
    if "PulseAudio" in error:  # some builds refuse to start without a sound server
        return (
            "Start the sound server with `systemctl --user start pipewire-pulse wireplumber`. "
            "If there is none, first run `sudo apt install pipewire-audio`."
        )
    if "Error initializing PortAudio" in error:
        return "Check the system's sound settings, and that its sound server is running."
    if sys.platform == "linux" and "No module named" not in error:
        return "Run `sudo apt install libportaudio2`."
    return "Install voicemaster again."


def _opened(child: WorkerProcess, names: dict[str, str]) -> Devices:
    match child.receive(_OPEN_SECONDS):
        case Message.READY, body:
            report = json.loads(body)
        case Message.FAILED, why:
            error = why.decode(errors="replace")
            cause = f"needs PortAudio, which does not start ({error})"
            return _all_missing(names, cause, portaudio_remedy(error))
        case _:
            return _all_missing(names, "does not answer")
    for role, name in names.items():
        if "problem" in report[role]:
            report[role] = _missing(role, name, report[role]["problem"], report[f"{role}s"])
        else:
            report[role] = Device(**report[role])
    return Devices(**report)


def _all_missing(names: dict[str, str], problem: str, remedy: str = "") -> Devices:
    report: dict[str, Any] = {
        role: _missing(role, name, problem, [], remedy) for role, name in names.items()
    }
    return Devices(**report)


def _missing(role: str, name: str, problem: str, others: list[str], remedy: str = "") -> Missing:
    others = [other for other in others if not other.endswith(".monitor]")]
    if not remedy and others:
        remedy = f"Plug it in, or set devices.{role} to one of: {', '.join(others)}."
    remedy = remedy or "Plug it in, and check that the sound server is running."
    return Missing(
        f"The {role} {name!r:.60} {problem}" if name else f"The {role} {problem}", remedy
    )


def _conditioner(device: Device | Missing | None) -> Conditioner:
    if isinstance(device, Device):
        return Conditioner(device.rate, device.channels)
    return Conditioner(RATE, 1)
