"""Samples in, readings out. Live play and `voicemaster hear` share it."""

import math
from dataclasses import replace

import numpy as np

from voicemaster.audio.samples import Samples
from voicemaster.hearing import grammar
from voicemaster.hearing.decision import fitted
from voicemaster.hearing.detection import FRAME
from voicemaster.hearing.endpointing import PAUSE_IN_NOISE, STEP, Utterances
from voicemaster.hearing.name_spotting import spot
from voicemaster.hearing.pauses import Judge
from voicemaster.hearing.recogniser import UNKNOWN, Decoder, SpeechModel
from voicemaster.hearing.utterance import Utterance
from voicemaster.language.context import Context
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.readings import Reading

NO_SOUND_DB = -120.0


class Listener:
    """Use it from one thread.

    Building a decoder takes a moment, so listeners may take turns with one, as `hear` has them do.
    """

    def __init__(
        self, model: SpeechModel, phrases: Phrasebook, decoder: Decoder | None = None
    ) -> None:
        self._phrases = phrases
        self.decoder = decoder or Decoder(model, grammar.build(model, phrases))
        self._utterances = Utterances(self.decoder)
        self._judge = Judge(phrases, fitted())
        self._rest: Samples = np.zeros(0, np.float32)
        self._window: str | None = None  # the prompt whose window the utterance began in
        self.level = NO_SOUND_DB  # of the latest sound, in dBFS

    @property
    def talking(self) -> bool:
        """Someone is speaking, or has paused in the middle of a command."""
        return self._utterances.span is not None or self._judge.waiting

    def feed(self, samples: Samples, context: Context) -> list[Reading]:
        """Take mono samples at 16 kHz, any number at a time."""
        if not np.isfinite(samples).all():
            samples = np.nan_to_num(samples, posinf=0, neginf=0)
        samples = np.concatenate([self._rest, np.clip(samples, -1, 1)], dtype=np.float32)
        whole = len(samples) - len(samples) % STEP
        self._rest = samples[whole:]
        if whole:
            power = float(samples[whole - STEP : whole].var())
            self.level = max(NO_SOUND_DB, 10 * math.log10(power + 1e-20))
        steps = samples[:whole].reshape(-1, STEP)
        return [_shown(one) for step in steps for one in self._step(step, context)]

    def finish(self, context: Context) -> list[Reading]:
        """The audio has ended: decide what is still open."""
        # A recording that is cut close to its last word is heard as if quiet followed.
        quiet = np.zeros(PAUSE_IN_NOISE * FRAME * bool(self._utterances.span), np.float32)
        readings = self.feed(quiet, context) + self._judged(self._utterances.close(), context)
        readings += self._judge.wait(math.inf)
        self.reset()
        return [_shown(one) for one in readings]

    def reset(self) -> None:
        """Drop the utterance under way, but keep what is known of the room's noise."""
        self._utterances.reset()
        self._judge.reset()
        self._rest, self._window = self._rest[:0], None

    def _step(self, samples: Samples, context: Context) -> list[Reading]:
        utterances = self._utterances
        if context.window:
            self._window = context.prompt
        elif utterances.span is None:
            self._window = None
        ended = utterances.step(samples, lambda so_far: spot(self._phrases, so_far, context))
        readings = self._judged(ended, context)
        return readings + self._judge.wait(utterances.now, talking=utterances.span is not None)

    def _judged(self, ended: list[Utterance], context: Context) -> list[Reading]:
        return [one for each in ended for one in self._judge.hear(each, self._begun_in(context))]

    def _begun_in(self, context: Context) -> Context:
        """A "no" that began in the window counts, though the window has closed since."""
        return replace(context, window=True) if self._window == context.prompt else context


def _shown(reading: Reading) -> Reading:
    return replace(reading, text=reading.text.replace(UNKNOWN, "…"))
