"""Samples in, decisions out. Live play and `voicemaster hear` share it."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from voicemaster.audio.samples import RATE, Samples
from voicemaster.hearing.segmenter import STEP
from voicemaster.hearing.speakers import Voices
from voicemaster.hearing.speakers.encoder import Encoder
from voicemaster.hearing.transcriber import Transcriber
from voicemaster.hearing.whisper import Whisper
from voicemaster.language.context import Context
from voicemaster.listening.decision import Decision
from voicemaster.listening.joining import Joiner
from voicemaster.listening.rescoring import Rescorer
from voicemaster.listening.scorer import fitted
from voicemaster.listening.vocabulary import Vocabulary
from voicemaster.rules.cards import Nation
from voicemaster.understanding.address import is_wake_word

NOBODY = Voices()


class Listener:
    """Use it from one thread. A vocabulary takes a moment to make, so listeners may take turns."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        whisper: Whisper | None = None,
        encoder: Encoder | None = None,
        context: Context | None = None,
    ) -> None:
        """She does without either model. `context` has the names to begin with."""
        self.vocabulary, phrases = vocabulary, vocabulary.phrases
        recogniser = vocabulary.recogniser(context or Context("call"))
        self._transcriber = Transcriber(
            recogniser, partial(is_wake_word, phrases), encoder, whisper
        )
        self._joiner = Joiner(phrases, Rescorer(phrases, fitted()), self._transcriber.second_pass)
        self._rest: Samples = np.zeros(0, np.float32)
        self._window: str | None = None  # the prompt whose window the utterance began in
        self.speakers: list[Nation | None] = []  # of each utterance in the last feed

    @property
    def talking(self) -> bool:
        """Someone is speaking, or has paused in the middle of a command."""
        return self._transcriber.talking or self._joiner.waiting

    def feed(self, samples: Samples, context: Context, voices: Voices = NOBODY) -> list[Decision]:
        """Take mono samples at 16 kHz, any number at a time."""
        samples = np.clip(np.nan_to_num(samples, posinf=0, neginf=0), -1, 1)
        samples = np.concatenate([self._rest, samples], dtype=np.float32)
        whole = len(samples) - len(samples) % STEP
        self._rest, self.speakers = samples[whole:], []
        steps = samples[:whole].reshape(-1, STEP)
        return [one for step in steps for one in self._step(step, context, voices)]

    def play(
        self, blocks: Iterable[Samples], context: Context, voices: Voices = NOBODY
    ) -> Iterator[tuple[float, Decision]]:
        """Hear a whole recording. Each decision comes with the seconds that had been fed in."""
        fed, speakers = 0, []
        for block in blocks:
            for step in np.split(block, range(-fed % STEP, len(block), STEP)):
                fed += len(step)
                yield from ((fed / RATE, one) for one in self.feed(step, context, voices))
                speakers += self.speakers
        # A recording that is cut close to its last word is heard as if quiet followed.
        last = self.feed(np.zeros(RATE * self._transcriber.talking, np.float32), context, voices)
        self.speakers = speakers + self.speakers
        yield from ((fed / RATE, one) for one in (*last, *self._joiner.wait(math.inf)))
        self.reset()

    def reset(self) -> None:
        """Drop the utterance under way, but keep what is known of the room's noise."""
        self._transcriber.reset()
        self._joiner.reset()
        self._rest, self._window = self._rest[:0], None

    def _step(self, samples: Samples, context: Context, voices: Voices) -> list[Decision]:
        transcriber, decisions = self._transcriber, []
        if not transcriber.talking:
            transcriber.recogniser = self.vocabulary.recogniser(context)
        if context.window:
            self._window = context.prompt
        elif not self.talking:
            self._window = None
        if transcript := transcriber.step(samples, voices):
            # A "no" that began in the window counts, though the window has closed since.
            begun_in = replace(context, window=self._window == context.prompt)
            decisions = self._joiner.hear(transcript, begun_in)
            self.speakers += [transcript.speakers.likeliest] * (not transcript.segment.part)
        return decisions + self._joiner.wait(transcriber.now, transcriber.talking)
