"""Takes her own voice out of what the microphone hears: align, cancel, suppress."""

from typing import Literal

import numpy as np

from voicemaster.audio.echo import speex
from voicemaster.audio.echo.alignment import MAX_DELAY, Alignment
from voicemaster.audio.echo.ring_buffer import RingBuffer
from voicemaster.audio.echo.similarity import similarity
from voicemaster.audio.echo.suppressor import FRAME, UNKNOWN_DELAY, Suppressor
from voicemaster.audio.samples import RATE, SILENCE_DB, Samples, decibels, level

Mode = Literal["auto", "hardware", "off"]

_ENOUGH_DB = 12.0  # of cancelling, to listen while she speaks
_FAINT_DB = -60.0
_HARDWARE_DB = 15.0
_BURST_DB = 12.0  # over what is usually left of her echo: a distorting speaker's crackle
_PROOF_SECONDS = 1.2
_RING = int(0.8 * RATE)  # how long a room holds her voice
_MAX_WAIT = RATE // 8  # for the speaker's report of what it played
_HOLD = 4  # frames that she stays deaf after her last sound
_TOO_SOON = 8  # frames after that, in which her echo may still hide the start of a sentence


class EchoFilter:
    def __init__(self, mode: Mode) -> None:
        self.mode = mode
        self.over_her = False  # the echo goes down, so a command spoken over her can count
        self.alignment, self.suppressor = Alignment(), Suppressor()
        self._library = speex.library() if mode == "auto" else None
        self._canceller: speex.Canceller | None = None
        self._waiting = np.zeros(0, np.float32)
        self._passed = RingBuffer(4)
        self._sound_until = self._cut_in = self._spoken_over = -RATE * 10

    @property
    def sounding(self) -> bool:
        """Her voice is reaching the microphone, or may be."""
        return self.suppressor.since_sound <= self._hold

    @property
    def _hold(self) -> int:
        return _HOLD if self.alignment.locked or self._faint(0) else UNKNOWN_DELAY

    @property
    def delay(self) -> float:
        """Seconds from the speaker's callback to the microphone's; 0 while no echo is found."""
        return self.alignment.delay / RATE

    @property
    def settle(self) -> float:
        """Seconds from the speaker taking her last sample until a soft first word is safe."""
        if self.over_her:
            return max(self.delay, 0.1)
        return max(self.delay, 0.1) + (self._hold + _TOO_SOON + 2) * FRAME / RATE

    def played(self, samples: Samples) -> None:
        self.alignment.played.add(samples)
        if level(samples) > SILENCE_DB:
            self._sound_until = self.alignment.played.total

    def heard(self, samples: Samples) -> list[Samples | None]:
        """What the table said, in pieces. None stands for a stretch in which she must be deaf."""
        self._waiting = np.concatenate([self._waiting, samples])
        self.alignment.keep_up(len(self._waiting))
        delay = self.alignment.delay if self.alignment.locked else MAX_DELAY // 2
        if self.alignment.played.total - self._sound_until > delay + _RING:
            whole = len(self._waiting) // FRAME * FRAME
            quiet, self._waiting = self._waiting[:whole], self._waiting[whole:]
            self.alignment.skip(whole)
            return [self._pass(self.suppressor.rest(quiet))] if whole else []
        pieces: list[Samples | None] = []
        while len(self._waiting) >= FRAME and (
            self.alignment.has(FRAME) or len(self._waiting) > _MAX_WAIT
        ):
            frame, self._waiting = self._waiting[:FRAME], self._waiting[FRAME:]
            clean = self._clean(frame)
            deaf = self.sounding and not self.over_her
            early = self.suppressor.since_sound <= self._hold + _TOO_SOON
            if early and not self.over_her and not deaf and self.suppressor.table_speaks:
                self._cut_in = self._passed.total
            if early and self.over_her and self.alignment.locked:
                self._spoken_over = self._passed.total
            self._pass(np.zeros_like(clean) if deaf else clean)
            if deaf or len(clean):
                pieces.append(None if deaf else clean)
        return pieces

    def likeness(self, seconds: float) -> float:
        """Over 1 if the last `seconds` that were let through are her own voice."""
        size = int(min(seconds, 4) * RATE)
        return similarity(self._passed.last(size), self.alignment.played.last(size + MAX_DELAY))

    def drowned(self, seconds: float) -> bool:
        """Whether the last `seconds` peak under her voice, and no higher than its remains can."""
        frames = self._passed.last(int(min(seconds, 4) * RATE) // FRAME * FRAME).reshape(-1, FRAME)
        powers = (frames**2).mean(axis=1)
        ago = (len(powers) - int(powers.argmax())) * FRAME
        peak = decibels(float(np.sort(powers)[-5:].min()))
        under_her = self._passed.total - ago <= self._spoken_over
        return under_her and peak < self.suppressor.left_db + _BURST_DB

    def clipped(self, seconds: float) -> bool:
        """Whether, in the last `seconds`, someone was already speaking as her deafness ended."""
        return self._passed.total - self._cut_in < seconds * RATE

    def moment(self, seconds: float) -> int:
        """The sample that was sounding at the heart of the last `seconds` let through."""
        power = self._passed.last(int(min(seconds, 4) * RATE)).astype(np.float64) ** 2 + 1e-20
        ago = len(power) - int(np.average(np.arange(len(power)), weights=power))
        return self.alignment.played.total - self.alignment.delay - self.suppressor.lag - ago

    def _pass(self, samples: Samples) -> Samples:
        self._passed.add(samples)
        return samples

    def _clean(self, frame: Samples) -> Samples:
        was_locked = self.alignment.locked
        played = self.alignment.advance(frame, len(self._waiting))
        left = self._canceller.cancel(frame, played) if self._canceller else frame
        clean = self.suppressor.process(frame, left, played, was_locked)
        if self.alignment.locked and not was_locked:
            self.suppressor.forget()
            self._canceller = speex.Canceller(self._library, FRAME) if self._library else None
        self.over_her = self._echo_goes_down()
        return clean

    def _echo_goes_down(self) -> bool:
        figures = self.suppressor
        if self.mode == "off" or figures.learnt < _PROOF_SECONDS:
            return False
        slack = 3.0 if self.over_her else 0.0
        cancelled = figures.echo_db - figures.left_db >= _ENOUGH_DB - slack
        # A speakerphone's own canceller leaves a little more, but is not believed if it is absent.
        return cancelled or self._faint(slack + _HARDWARE_DB * (self.mode == "hardware"))

    def _faint(self, slack: float) -> bool:
        figures = self.suppressor
        limit = max(figures.noise_db + 4, _FAINT_DB) + slack
        return figures.learnt >= _PROOF_SECONDS and figures.left_db <= limit
