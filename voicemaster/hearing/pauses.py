"""Decides what each utterance comes to, given the one before it.

People pause to think: "Denounce... weapons", "Genevieve... undo", "Don't... capture".
"""

from dataclasses import replace
from typing import NamedTuple

from voicemaster.hearing.decision import Decision, Weights, decide
from voicemaster.hearing.endpointing import GUESSES
from voicemaster.hearing.evidence import meanings
from voicemaster.hearing.opinions import both, opinion
from voicemaster.hearing.recogniser import Guess
from voicemaster.hearing.utterance import Utterance
from voicemaster.language.context import Context
from voicemaster.rules.moves import Move
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.readings import Command, Doubt, Ignored, Reading, Why
from voicemaster.understanding.understand import after_name
from voicemaster.understanding.words import Words, split

THINKING = 1.55  # seconds between loud sounds: a pause of one second, and the soft sounds around it
AMID_TALK = 1.2  # seconds more, if someone is still speaking then
AFTER_NAME = 4.0  # or this many, for a question that follows her name
ONE_BREATH = 0.9  # seconds
SECOND_LOOK = 0.8  # seconds that a loud part that is not sure waits for the whole to settle it
SAME_VOICE_DB = 10.0  # two utterances this near in loudness may be one player's
BREATHLESS = 0.25  # seconds between loud sounds: no player answers another this fast...
RAISED_DB = 3.0  # ...without raising their voice
MURMUR_DB = 8.0  # this far under what was just said, talk is only the room's
SURE = 0.95  # a chance that needs no second opinion
CLOSE = 1.5  # a guess this near the likeliest may as well be what was said
JOINED = 4  # guesses at the earlier utterance that are tried


class _Held(NamedTuple):
    """To be reported at that time, unless something better comes."""

    decision: Decision
    until: float
    part: bool = False  # of an utterance that is still under way


class Judge:
    def __init__(self, phrases: Phrasebook, weights: Weights) -> None:
        self._phrases, self._weights = phrases, weights
        self._earlier: Utterance | None = None  # what the next one may finish
        self._held: _Held | None = None
        self._last: tuple[Reading, Context] | None = None
        self._settled = 0.0  # words before this time have been acted on

    @property
    def waiting(self) -> bool:
        return self._held is not None

    def hear(self, utterance: Utterance, context: Context) -> list[Reading]:
        readings = self.wait(utterance.start)
        utterance, decision = self._with_earlier(utterance, context)
        reading, held = decision.reading, self._held
        if isinstance(reading, Ignored) and (utterance.part or not reading.text):
            return readings
        if self._is_echo(reading, utterance, context):
            return readings
        if self._may_go_on(reading) and not utterance.cut:
            if not held or decision.chance >= held.decision.chance:
                self._held, self._earlier = _Held(decision, utterance.end + THINKING), utterance
            return readings
        if isinstance(reading, Ignored):
            if not held or held.part:
                self._held = None
                self._earlier = None if utterance.cut else utterance
            return [*readings, reading]
        if utterance.part and (isinstance(reading, Doubt) or decision.chance < SURE):
            if not held or decision.chance >= held.decision.chance:
                self._held = _Held(decision, utterance.now + SECOND_LOOK - AMID_TALK, part=True)
            return readings
        self._last = reading, context
        return [*readings, self._settle(decision)]

    def wait(self, now: float, talking: bool = False) -> list[Reading]:
        """Give what was held back, if its time is up."""
        if self._held is None:
            return []
        more = AFTER_NAME if isinstance(self._held.decision.reading, Ignored) else AMID_TALK
        if now <= self._held.until + more * talking:
            return []
        return [self._settle(self._held.decision)]

    def reset(self) -> None:
        self._earlier = self._held = None

    def _settle(self, decision: Decision) -> Reading:
        self.reset()
        self._settled = max(self._settled, decision.end - 0.1)
        return decision.reading

    def _decide(self, utterance: Utterance, context: Context) -> Decision:
        first = opinion(self._phrases, utterance, context, self._settled)
        decision = decide(self._weights, [first], context)
        murmur = utterance.level(utterance.start - 3, utterance.start) > utterance.peak + MURMUR_DB
        unpromising = not first.candidates and (murmur or not decision.reading.text)
        if decision.chance >= SURE or unpromising or not utterance.again:
            return decision
        opinions = both(self._phrases, first, context, self._settled)
        return decide(self._weights, opinions, context)

    def _with_earlier(self, utterance: Utterance, context: Context) -> tuple[Utterance, Decision]:
        """The utterance, joined to the earlier one if it finishes that, and what it comes to."""
        alone, earlier = self._decide(utterance, context), self._earlier
        if not earlier or not earlier.guesses or not 0 < utterance.start - earlier.end <= THINKING:
            return utterance, alone
        lists, words = self._phrases.words, split(alone.reading.text)
        if not words or after_name(self._phrases, words) is not None:
            return utterance, alone
        opening = _close_guesses(earlier)
        # Her name may come at the end of other talk.
        awaited = self._held is not None or lists["name"].closing(opening[0])
        same_voice = abs(earlier.peak - utterance.peak) < SAME_VOICE_DB
        bound = same_voice and (
            any(map(lists["unfinished"].closing, opening))
            or (awaited and any(map(lists["running_on"].opening, _close_guesses(utterance))))
        )
        gap, raised = utterance.start - earlier.end, utterance.peak - earlier.peak
        murmur = awaited and raised < -MURMUR_DB
        bound = not murmur and (bound or (gap < BREATHLESS and raised < RAISED_DB))
        if not (awaited or bound):
            return utterance, alone
        whole = _join(earlier, utterance)
        together = self._decide(whole, context)
        # Words that run on from a command make a sentence of it, or else a longer set phrase.
        loose = bound and together.reading.confidence < 1 and not lists["name"].closing(opening[0])
        better = together.chance >= min(alone.chance, self._weights.act)
        if together.end > utterance.start and better and not loose:
            return whole, together
        for_her = self._held and isinstance(self._held.decision.reading, Ignored)
        if bound or (for_her and isinstance(alone.reading, Ignored)):
            if not utterance.part:
                self.reset()
            return whole, together if isinstance(together.reading, Ignored) else _talk(together)
        return utterance, alone

    def _is_echo(self, reading: Reading, utterance: Utterance, context: Context) -> bool:
        """A pause makes two utterances of "No, that's wrong", but it is one answer."""
        if not self._last or utterance.start - self._settled > ONE_BREATH:
            return False
        last, then = self._last
        if isinstance(last, Ignored) or isinstance(reading, Ignored):
            return False
        return isinstance(last, Command) and (meanings(last), then) == (
            meanings(reading),
            context,
        )

    def _may_go_on(self, reading: Reading) -> bool:
        words = split(reading.text)
        if isinstance(reading, Ignored):
            rest = after_name(self._phrases, words)
            return rest is not None and len(rest) <= 2 and reading.meaning is None
        return words in self._phrases.words["beginnings"] or meanings(reading)[0] == Move.DENOUNCE


def _close_guesses(utterance: Utterance) -> list[Words]:
    close = (one for one in utterance.guesses if one.score > utterance.guesses[0].score - CLOSE)
    return [split(" ".join(word.text for word in one.words)) for one in close]


def _talk(decision: Decision) -> Decision:
    return Decision(Ignored(Why.TALK, decision.reading.text))


def _join(earlier: Utterance, later: Utterance) -> Utterance:
    pairs = (
        Guess(first.words + second.words, first.score + second.score, first.prior + second.prior)
        for first in earlier.guesses[:JOINED]
        for second in later.guesses
    )
    guesses = sorted(pairs, key=lambda one: -one.score)[:GUESSES]
    peak = min(earlier.peak, later.peak)
    return replace(later, guesses=guesses, start=earlier.start, peak=peak, again=None)
