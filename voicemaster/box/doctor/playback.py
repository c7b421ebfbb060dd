"""Plays a sweep, and finds out whether the microphone hears it, and at what rate."""

import threading
import time
from contextlib import closing
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from voicemaster.audio.devices import Device, Devices, SoundCard
from voicemaster.audio.samples import RATE, SILENCE_DB, VOICE_RATE, Samples, level
from voicemaster.box.doctor.finding import Finding
from voicemaster.settings.config import DeviceSettings

_RATES = (48_000, 44_100, 16_000)
_SECONDS, _LOW, _HIGH = 0.8, 400, 3000  # the sweep stays inside a telephone's band, in Hz
_LEAD, _TAIL = 0.5, 1.0  # seconds: a speaker may be slow to wake, and its sound slow to come
_ALIKE = 0.15  # correlation; noise, a hum and a sweep at the wrong rate stay under 0.1
_TOO_FAST = 1.8  # times the samples that a microphone should give
_PATIENCE = 15.0


class Playback(IntEnum):
    """Worst first."""

    ABSENT = 0
    DEAD = 1  # the microphone gives zeros, or runs at another rate than it agreed to
    UNHEARD = 2
    HEARD = 3


@dataclass(frozen=True)
class Trial:
    outcome: Playback
    rate: int  # as devices.rate would have it
    devices: Devices


def best_trial(settings: DeviceSettings, volume: float) -> Trial:
    """The settings as they are, unless another rate does better."""
    trials = []
    for rate in dict.fromkeys((settings.rate, *_RATES)):
        trials.append(_try(settings, rate, volume))
        if trials[-1].outcome is Playback.HEARD:
            break
    return max(trials, key=lambda trial: trial.outcome)


def judge(trial: Trial, settings: DeviceSettings) -> Finding:
    microphone, speaker = trial.devices.microphone, trial.devices.speaker
    if not (isinstance(microphone, Device) and isinstance(speaker, Device)):
        return Finding("playback", "skipped", "it needs both devices")
    if trial.rate != settings.rate:
        detail = f"the devices work at {trial.rate} Hz, and not as they are set"
        remedy = f"Set devices.rate = {trial.rate} in your settings."
        return Finding("playback", "warning", detail, remedy)
    if trial.outcome is Playback.HEARD:
        return Finding("playback", "ok", f"the microphone heard a sound played on {speaker.name}")
    detail = f"the microphone did not hear a sound played on {speaker.name}"
    remedy = (
        "If you did not hear it either, turn the speaker up, or set devices.speaker to another. "
        "If you did, check the microphone; headphones, and a speakerphone that cancels its own "
        "echo, are rightly unheard."
    )
    return Finding("playback", "warning", detail, remedy)


def sweep(rate: int) -> Samples:
    at = np.arange(round(_SECONDS * rate)) / rate
    phase = 2 * np.pi * (_LOW + (_HIGH - _LOW) * at / _SECONDS / 2) * at
    fade = np.minimum(1, np.minimum(at, _SECONDS - at) / 0.02)
    samples: Samples = (0.3 * fade * np.sin(phase)).astype(np.float32)
    return samples


def holds_sweep(heard: Samples) -> bool:
    wanted = sweep(RATE)
    if len(heard) < len(wanted):
        return False
    size = len(heard) + len(wanted)
    match = np.fft.irfft(np.fft.rfft(heard, size) * np.fft.rfft(wanted, size).conj(), size)
    at = int(np.abs(match[: len(heard) - len(wanted) + 1]).argmax())
    there = heard[at : at + len(wanted)]
    return bool(abs(match[at]) > _ALIKE * np.linalg.norm(wanted) * np.linalg.norm(there) > 0)


class _Room:
    def __init__(self) -> None:
        self.devices, self.blocks = Devices(), [np.zeros(0, np.float32)]
        self.ready, self.over = threading.Event(), threading.Event()

    def opened(self, devices: Devices) -> None:
        self.devices = devices
        self.ready.set()

    def heard(self, samples: Samples) -> None:
        self.blocks.append(samples)

    def played(self, samples: Samples) -> None:
        pass

    def reached(self, mark: int) -> None:
        self.over.set()


def _try(settings: DeviceSettings, rate: int, volume: float) -> Trial:
    room = _Room()
    names = {"microphone": settings.microphone, "speaker": settings.speaker}
    with closing(SoundCard(names, room, rate)) as card:
        card.start()
        room.ready.wait(_PATIENCE)
        devices, began = room.devices, time.monotonic()
        if not (isinstance(devices.microphone, Device) and isinstance(devices.speaker, Device)):
            return Trial(Playback.ABSENT, rate, devices)
        silence = round(_LEAD * VOICE_RATE), round(_TAIL * VOICE_RATE)
        card.play(np.pad(sweep(VOICE_RATE) * np.float32(volume), silence))
        card.mark(1)
        room.over.wait(_PATIENCE)
        heard, seconds = np.concatenate(room.blocks), time.monotonic() - began
    if level(heard) <= SILENCE_DB or len(heard) > _TOO_FAST * RATE * seconds:
        return Trial(Playback.DEAD, rate, devices)
    return Trial(Playback.HEARD if holds_sweep(heard) else Playback.UNHEARD, rate, devices)
