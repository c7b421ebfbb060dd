"""A transcript comes to a decision: its n-best are parsed, scored and handed to the policy."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from voicemaster.hearing.speakers import Match
from voicemaster.hearing.transcript import Transcript
from voicemaster.hearing.vad import PART_DB
from voicemaster.language.context import Context
from voicemaster.language.meanings import Meaning, Steer
from voicemaster.listening import policy
from voicemaster.listening.decision import Act, Ask, Decision, Ignore, Why
from voicemaster.listening.excerpts import Excerpt
from voicemaster.listening.features import Features, NBest
from voicemaster.listening.scorer import Scorer
from voicemaster.understanding.parse import Address, Candidate, Parse, Stance
from voicemaster.understanding.phrases import Phrasebook

SURE = 0.95  # a chance that needs no second pass, and no waiting for the rest of an utterance
BRIEF = 4  # words: more that hold no command at all are not heard again
UNVOUCHED = 0.25  # the chance of free words that Whisper does not bear out at all


class Outcome(NamedTuple):
    decision: Decision
    chance: float = 0  # of its first step, whoever spoke
    end: float = 0  # of the last word that it used
    unfinished: bool = False  # what follows a pause still belongs to it


class _Scored(NamedTuple):
    chance: float
    step: Meaning
    nbest: NBest
    features: Features
    free: bool  # it would change the game, and neither a set phrase nor a name stands behind it


class Rescorer:
    def __init__(self, phrases: Phrasebook, scorer: Scorer) -> None:
        self._phrases, self._scorer = phrases, scorer
        self._let_go: tuple[Meaning | None, Context] | None = None  # for its voice

    def decide(
        self,
        transcript: Transcript,
        context: Context,
        again: Callable[[], Transcript | None] = lambda: None,
    ) -> Outcome:
        """`again` gives a second pass. It is slow, so she calls it only in doubt."""
        first = NBest(self._phrases, transcript, context)
        scored = self._scored(first, None)
        if _in_doubt(first, scored) and (heard := again()):
            second = NBest(self._phrases, heard, context)
            found = [one for one in self._scored(second, first) if not _loses_hedge(first, one)]
            scored = _likeliest_first([*self._scored(first, second), *found])
        if not scored or scored[0].chance < policy.ASK:
            return _no_command(first, context)
        best = scored[0].nbest.best(scored[0].step)
        decision = self._by_voice(scored, best, transcript.speakers, context)
        read = first.likeliest if isinstance(decision, Ignore) else best.parse
        return Outcome(decision, scored[0].chance, best.words[-1].end, read.unfinished)

    def given(self, decision: Decision, context: Context) -> None:
        """Remember a call that was let go for its voice, until the question is answered."""
        if isinstance(decision, Act):
            self._let_go = None
        elif isinstance(decision, Ignore) and decision.why is Why.NOT_YOUR_CALL:
            self._let_go = decision.meaning, context

    def _scored(self, own: NBest, other: NBest | None) -> list[_Scored]:
        return _likeliest_first([self._score(step, own, other) for step in own.steps])

    def _score(self, step: Meaning, own: NBest, other: NBest | None) -> _Scored:
        """Vosk forces any speech into her words, and the parser finds a move in some of that."""
        found = own.features(step, other)
        chance = self._scorer.chance(found)
        # Stray speech seldom holds her name or a player's, and Whisper expects neither.
        named = found["named"] or own.names_a_player(step)
        free = not (found["exact"] or found["harmless"] or named)
        if free and (found["judged"] or found["other_judged"]):
            vouched = max(found["opinion_a_word"], found["other_opinion_a_word"])
            chance = min(chance, UNVOUCHED + vouched)
        return _Scored(chance, step, own, found, free)

    def _by_voice(
        self, scored: list[_Scored], best: Excerpt, speakers: Match, context: Context
    ) -> Decision:
        """The policy is asked twice, to know whether it was the voice that made the difference."""

        def decided(speakers: Match) -> Decision:
            found = [c for one in scored for c in self._candidates(one, speakers, context)]
            found.sort(key=lambda one: -one.chance)
            return policy.decide(replace(best.parse, candidates=tuple(found)), context)

        anyone = decided(Match())
        own = decided(speakers) if speakers.ratios else anyone
        if isinstance(anyone, Ignore) or type(own) is type(anyone):
            return own
        step = anyone.steps[0] if isinstance(anyone, Act) else anyone.choices[0]
        if isinstance(own, Ignore) and self._let_go != (step, context):
            return Ignore(Why.NOT_YOUR_CALL, meaning=step, text=own.text)
        # Nobody is locked out. She does not question the answer to a question, so that one counts.
        if context.prompt == "confirm" and isinstance(own, Ignore):
            return anyone
        return Ask((step,), other_voice=isinstance(anyone, Act), text=own.text)

    def _candidates(
        self, scored: _Scored, speakers: Match, context: Context
    ) -> Iterator[Candidate]:
        """The first step's chance, shared among the ways in which the hypotheses go on from it."""
        best = scored.nbest.best(scored.step)
        shares: Counter[tuple[Meaning, ...]] = Counter()
        ways: dict[tuple[Meaning, ...], Candidate] = {}
        for weight, excerpt in [(0, best), *scored.nbest.saying(scored.step)]:
            for one in (one for one in excerpt.parse.candidates if one.steps[0] == scored.step):
                shares[one.steps] += weight * one.chance  # type: ignore[assignment]
                ways.setdefault(one.steps, one)
        for steps, one in ways.items():
            anyone = one.actor or best.parse.address is Address.FIRST
            # In "no wait, pass" it is the pass that needs a voice.
            redone = steps[0] is Steer.UNDO and steps[1:] and context.before
            nations = redone.voices(steps[1]) if redone else context.voices(steps[0])
            left = 1 if anyone else self._scorer.share_left(speakers.evidence(*nations))
            yield replace(one, chance=scored.chance * left * shares[steps] / shares.total())


def _in_doubt(first: NBest, scored: list[_Scored]) -> bool:
    segment = first.transcript.segment
    murmur = segment.level(segment.start - 3, segment.start) > segment.peak + PART_DB
    brief = len(first.likeliest.text.split()) <= BRIEF and not murmur
    return not segment.cut and (scored[0].chance < SURE or scored[0].free if scored else brief)


def _no_command(heard: NBest, context: Context) -> Outcome:
    which = policy.decide(heard.likeliest, context)  # of two cards, both plainly heard
    if isinstance(which, Ask) and sum(heard.steps.get(one, 0) for one in which.choices) > 0.7:
        return Outcome(which, end=heard.transcript.segment.end)
    # She owes an answer only if her name is in nearly every hypothesis.
    named = heard.share(lambda one: one.parse.address is Address.FIRST) > 1 - policy.ASK
    talk = Parse(heard.likeliest.text, (), Address(Address.FIRST * named), heard.likeliest.stance)
    return Outcome(policy.decide(talk, context), unfinished=heard.likeliest.unfinished)


def _loses_hedge(first: NBest, second: _Scored) -> bool:
    """The enhancer may turn down a "don't" that was as loud as its "capture"."""
    whole, own = first.likeliest, second.nbest.best(second.step).parse.text
    hedged = whole.stance is not Stance.ASSERTED and second.step not in first.steps
    return hedged and f" {own} " in f" {whole.text} "


def _likeliest_first(scored: list[_Scored]) -> list[_Scored]:
    """One for each step."""
    best = {one.step: one for one in sorted(scored, key=lambda one: one.chance)}
    return sorted(best.values(), key=lambda one: -one.chance)
