"""Cuts a stream of samples into utterances, and has each decoded while it is being said.

Where others talk on, an utterance never ends. So its loud parts are decoded by themselves too,
with the room turned down.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from voicemaster.audio.samples import Samples
from voicemaster.hearing.detection import FPS, FRAME, KEPT, Loudness, Span, around_peak, levels_of
from voicemaster.hearing.foreground import foreground
from voicemaster.hearing.name_spotting import Spotted
from voicemaster.hearing.recogniser import Decoder, Guess
from voicemaster.hearing.utterance import Utterance

STEP = 2 * FRAME  # samples taken at a time

# In frames.
PAUSE = 17  # this much quiet ends an utterance...
PAUSE_IN_NOISE = 21  # ...or this much, where noise hides the soft ends of words
LEAD = 17  # decoded before the first loud frame, for a soft first sound
TAIL = 8  # after the last loud frame, what is still the same word dying away
LOOK_BACK = 2 * FPS  # searched for speech while nobody is known to be speaking
LONGEST = 7 * FPS  # talk that never stops is cut here...
OVERLAP = 60  # ...and this much is decoded again, in case her name lay across the cut
FEED = 6  # given to the decoder at a time
SETTLE = 12  # of speech before decoding starts, to judge its loudness by
PART_LEAD = 14  # decoded before a loud part
PART_PAUSE = 20  # after it...
GOING_ON = 8  # ...of which the last few still hold the room's talk
SHORT = 5 * FPS // 2  # no more than this is heard with the room turned down
ROOM = 15  # before what is decoded, to know the room by

GUESSES = 32
CLEAR_DB = 32.0  # speech this far over the noise has no soft ends hidden
BEST_DB = -29.0  # all speech is brought to this, at which the decoder hears best
HUSH_DB = -80.0  # with less noise than this left, it takes a short word for silence...
HUSH_GAIN_DB = 8.0  # ...unless it is up to this much louder
BLARING_DB = 13.0  # a peak this far over the one that set the gain: it was judged too early


class Utterances:
    def __init__(self, decoder: Decoder) -> None:
        self._decoder = decoder
        self._loudness = Loudness()
        self._audio = np.zeros((KEPT, FRAME), np.float32)
        self._since = 0  # frames before this one belong to the last utterance
        self._earliest = 0  # and those before this one are never decoded
        self.span: Span | None = None  # of the utterance under way
        self._from = self._fed = 0  # the frames of it that the decoder has
        self._peak, self._gain = 0.0, 1.0  # as judged when the decoding began
        self._part_end = 0  # of the last loud part

    @property
    def now(self) -> float:
        return self._loudness.now / FPS

    def step(self, samples: Samples, spot: Callable[[str], Spotted]) -> list[Utterance]:
        """Take STEP samples. `spot` is shown the words so far of talk that goes on and on."""
        at = self._loudness.now % KEPT
        self._audio[at : at + STEP // FRAME] = samples.reshape(-1, FRAME)
        self._loudness.add(samples)
        now = self._loudness.now
        if self.span is None:
            self._since = max(self._since, now - LOOK_BACK)
        span = self._loudness.speech(self._since)
        if span is None:
            self._abandon()
            return []
        # Start again if what seemed to be the beginning was only a murmur before it.
        blaring = self._fed > self._from and span.peak > self._peak + BLARING_DB
        if self.span is None or span.start - LEAD > self._from + LEAD or blaring:
            self._abandon()
            self._from = self._fed = max(span.start - LEAD, self._earliest)
        self.span = span
        if now - span.end >= (PAUSE if span.peak - span.noise > CLEAR_DB else PAUSE_IN_NOISE):
            return self.close()
        parts = self._loud_part(span) if now - span.end < GOING_ON else []
        if now - self._fed >= FEED and now - span.start >= SETTLE:
            self._feed(span)
            length = now - self._from
            spotted = spot(self._decoder.so_far()) if length >= OVERLAP + FPS else Spotted.NOTHING
            longest = KEPT - FPS if spotted is Spotted.NAME else LONGEST
            if spotted is Spotted.COMMAND or length >= longest:
                return parts + self.close(cut=True)
        return parts

    def close(self, cut: bool = False) -> list[Utterance]:
        """End the utterance under way, if there is one."""
        if (span := self.span) is None:
            return []
        self._feed(span)
        now, self.span = self._loudness.now, None
        self._since = self._earliest = now - OVERLAP if cut else min(now, span.end + TAIL)
        guesses = self._decoder.finish(GUESSES, self._from / FPS)
        again = None if cut else partial(self._in_foreground, self._decoder, span, self._from)
        return [replace(self._utterance(guesses, span), cut=cut, again=again)]

    def reset(self) -> None:
        self._abandon()
        self._since = self._earliest = self._loudness.now

    def _loud_part(self, whole: Span) -> list[Utterance]:
        part = self._loudness.loud_part(whole, PART_PAUSE)
        if part is None or part.end <= self._part_end + TAIL:
            return []
        self._part_end = part.end
        heard = self._in_foreground(self._decoder.spare, part, self._earliest)
        if heard is None or self.now - heard.end < GOING_ON / FPS:  # it is the same voice going on
            return []
        return [replace(heard, part=True, around=self._decoder.so_far())]

    def _in_foreground(self, decoder: Decoder, span: Span, earliest: int) -> Utterance | None:
        """The loudest voice of the span by itself, if it said no more than a short sentence."""
        now = self._loudness.now
        since = max(0, earliest - ROOM, span.start - FPS, now - KEPT)
        inside = slice(max(0, span.start - since), span.end - since)
        sound = foreground(self._frames(since, now), inside.start * FRAME, inside.stop * FRAME)
        kept = levels_of(sound)
        start, end = (since + at for at in around_peak(kept, inside))
        if end - start > SHORT:
            return None
        first = max(start - PART_LEAD, earliest, since)
        heard = sound[(first - since) * FRAME : (end + PART_PAUSE - since) * FRAME]
        decoder.feed(heard * _gain(span))
        guesses = decoder.finish(GUESSES, first / FPS)
        return replace(self._utterance(guesses, span._replace(start=start, end=end)), kept=kept)

    def _utterance(self, guesses: list[Guess], span: Span) -> Utterance:
        levels = self._loudness.levels(0, self._loudness.now)
        start, end = span.start / FPS, span.end / FPS
        return Utterance(guesses, start, end, span.peak, span.noise, levels, self.now)

    def _abandon(self) -> None:
        if self.span is not None:
            self._decoder.finish(1)
            self.span = None

    def _feed(self, span: Span) -> None:
        now = self._loudness.now
        if self._fed == self._from:
            self._peak, self._gain = span.peak, _gain(span)
        if now > self._fed:
            self._decoder.feed(self._frames(self._fed, now) * self._gain)
            self._fed = now

    def _frames(self, first: int, last: int) -> Samples:
        return self._audio.take(range(first, last), 0, mode="wrap").ravel()


def _gain(span: Span) -> float:
    best = BEST_DB - span.peak
    return 10 ** (max(best, min(best + HUSH_GAIN_DB, HUSH_DB - span.noise)) / 20)
