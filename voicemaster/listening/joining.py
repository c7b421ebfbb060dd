"""Decides what each utterance comes to, given the one before it.

People pause to think: "Denounce… weapons", "Genevieve… undo", "Capture… no wait, pass". Words that
cannot end where they do are held for a moment. Words that she has acted on may still be revised.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from voicemaster.hearing.grammar import UNKNOWN
from voicemaster.hearing.recogniser import N_BEST
from voicemaster.hearing.segmenter import Segment
from voicemaster.hearing.transcript import SOFT_DB, Transcript
from voicemaster.hearing.vad import FPS, LEAD, PART_DB, PAUSE, SHORT
from voicemaster.language.context import Context
from voicemaster.language.meanings import Steer
from voicemaster.listening.decision import Act, Decision, Ignore, Why
from voicemaster.listening.excerpts import FREE
from voicemaster.listening.rescoring import SURE, Outcome, Rescorer
from voicemaster.rules.moves import Move
from voicemaster.understanding.address import is_wake_word
from voicemaster.understanding.phrases import Phrasebook

THINKING = 1.55  # seconds between loud sounds: a pause of one second, and the soft sounds around it


class _Piece(NamedTuple):
    transcript: Transcript
    context: Context
    outcome: Outcome
    joined: bool
    again: Callable[[], Transcript | None]  # its second pass


class Joiner:
    def __init__(
        self,
        phrases: Phrasebook,
        rescorer: Rescorer,
        second_pass: Callable[[Transcript], Transcript | None] = lambda _: None,
    ) -> None:
        self._phrases, self._rescorer, self._second_pass = phrases, rescorer, second_pass
        self._open: _Piece | None = None  # what the next utterance may finish
        self._held: _Piece | None = None  # to be given, unless something better comes in time
        self._taken: _Piece | None = None  # the last that was given as an act
        self._talk: _Piece | None = None  # the last given, if it may be half a remark
        self._settled = 0.0  # words before this time have been decided on

    @property
    def waiting(self) -> bool:
        return self._held is not None

    def hear(self, transcript: Transcript, context: Context) -> list[Decision]:
        decisions, segment = self.wait(transcript.segment.start), transcript.segment
        if (piece := self._piece(transcript, context)) is None:
            return decisions
        goes_on, chance = self._may_go_on(piece), piece.outcome.chance
        # In a quiet room, what follows a loud part is the rest of its sentence.
        if not goes_on and (not segment.part or (chance >= SURE and segment.amid_talk)):
            return [*decisions, self._give(piece)]
        if not self._held or piece.joined or chance >= self._held.outcome.chance:
            self._held, self._open = piece, piece if goes_on else self._open
        return decisions

    def wait(self, now: float, talking: bool = False) -> list[Decision]:
        """Give what was held back, if its time is up."""
        if (held := self._held) is None:
            return []
        # A loud part waits for the rest of its utterance. A question after her name may be long.
        wait = THINKING if held is self._open else 3 * PAUSE / FPS
        wait += talking * SHORT / FPS * (1 + isinstance(held.outcome.decision, Ignore))
        return [self._give(held)] if now > held.transcript.segment.end + wait else []

    def reset(self) -> None:
        self._open = self._held = self._taken = self._talk = None

    def _piece(self, transcript: Transcript, context: Context) -> _Piece | None:
        """What it comes to, with the piece that it finishes. None if it is not worth a mention."""
        segment, new = transcript.segment, transcript.since(self._settled)
        earlier = self._open if self._open and _follows(self._open, new) else None
        if not earlier and self._talk and _runs_on(self._talk.transcript, new):
            earlier = self._talk
        if (not new.worded and (earlier or transcript.worded)) or _is_murmur(self._held, segment):
            return None

        @cache
        def again() -> Transcript | None:
            second = self._second_pass(transcript)
            if second and earlier:
                second = (before := earlier.again()) and _joined(before, second)
            return second and second.since(self._settled)

        whole = _joined(earlier.transcript, new) if earlier else new
        outcome = self._rescorer.decide(whole, context, again)
        piece = _Piece(whole, context, outcome, bool(earlier), again)
        if self._taken and _follows(self._taken, whole):
            piece = self._revised(self._taken, piece)
        # The second pass may find a word that the first took for noise. A password needs none.
        slight = segment.part or not (transcript.worded or context.naming)
        return None if slight and isinstance(piece.outcome.decision, Ignore) else piece

    def _give(self, piece: _Piece) -> Decision:
        transcript, (decision, _, end, unfinished) = piece.transcript, piece.outcome
        ignored = isinstance(decision, Ignore)
        self._held = None
        self._open = piece if ignored and unfinished and not transcript.segment.cut else None
        talk = isinstance(decision, Ignore) and not (decision.addressed or decision.meaning)
        ended = transcript.segment.cut or piece.joined or piece.context.naming
        self._talk = piece if talk and not ended else None
        if not ignored:
            self._taken, self._settled = piece, max(self._settled, end - 0.1)
        self._rescorer.given(decision, piece.context)
        text, speaker = decision.text.replace(UNKNOWN, "…"), tuple(sorted(transcript.speakers.sure))
        return replace(decision, text=text, speaker=speaker, voice=transcript.voice)

    def _may_go_on(self, piece: _Piece) -> bool:
        segment, (decision, _, end, unfinished) = piece.transcript.segment, piece.outcome
        if segment.cut:
            return False
        if isinstance(decision, Ignore):
            last = decision.text.split()[-2:]
            named = any(is_wake_word(self._phrases, word) for word in last)
            return named and decision.meaning is None
        steps = decision.steps if isinstance(decision, Act) else decision.choices[:1]
        # An objection is given at once, since she is about to have the card turned over.
        open_ended = steps[-1] is Move.DENOUNCE or (unfinished and steps[-1] is not Steer.UNDO)
        return open_ended and end > segment.earliest

    def _revised(self, taken: _Piece, later: _Piece) -> _Piece:
        """The later piece, as what it adds to or changes in the steps that she has just taken."""
        done, alone = taken.outcome.decision, later.outcome.decision
        if not isinstance(done, Act):
            return later
        moved_on = later.context.prompt != taken.context.prompt
        one_breath = _follows(taken, later.transcript, 2 * LEAD / FPS)
        if moved_on or one_breath:
            whole = _joined(taken.transcript, later.transcript)
            outcome = self._rescorer.decide(whole, taken.context)
            meant, count = outcome.decision, len(done.steps)
            if isinstance(meant, Act) and outcome.end > later.transcript.segment.start:
                if meant.steps[:count] == done.steps:
                    meant = replace(meant, steps=meant.steps[count:])
                elif not moved_on:
                    meant = replace(meant, instead=True)
                else:
                    one_move = count == 1 and isinstance(done.steps[0], Move)
                    meant = replace(meant, steps=(Steer.UNDO, *meant.steps) * one_move)
                if meant.steps:
                    return later._replace(outcome=outcome._replace(decision=meant))
        # A pause makes two utterances of "No, that's wrong", but it is one answer.
        repeats = isinstance(alone, Act) and alone.steps == done.steps
        if repeats and _follows(taken, later.transcript, 3 * LEAD / FPS):
            return later._replace(outcome=Outcome(Ignore(Why.TALK, text=alone.text)))
        return later


def _follows(earlier: _Piece, later: Transcript, within: float = THINKING) -> bool:
    own, words = earlier.transcript.segment, later.hypotheses[0].words if later.hypotheses else ()
    start = max(later.segment.start, words[0].start if words else 0)
    return -0.2 < start - own.end <= within


def _runs_on(earlier: Transcript, later: Transcript) -> bool:
    """A few soft syllables cut one person's sentence in two, though there was no pause."""
    if not (earlier.worded and later.worded):
        return False
    gap = later.hypotheses[0].words[0].start - earlier.hypotheses[0].words[-1].end
    raised = later.segment.peak >= earlier.segment.peak + SOFT_DB
    one_voice = not raised and earlier.speakers.likeliest == later.speakers.likeliest
    return one_voice and gap < LEAD / FPS


def _is_murmur(held: _Piece | None, later: Segment) -> bool:
    """Someone further off, who does not finish the held words."""
    if held is None:
        return False
    own = held.transcript.segment
    return later.start > own.end and later.peak < own.peak - PART_DB


def _joined(earlier: Transcript, later: Transcript) -> Transcript:
    """The voice is that of the later one, unless the earlier was longer."""
    pairs = (
        first.then(second) for first in earlier.hypotheses[:FREE] for second in later.hypotheses
    )
    hypotheses = sorted(pairs, key=lambda one: -one.score)[:N_BEST]
    first, second = earlier.segment, later.segment
    speaker = earlier if first.end - first.start > second.end - second.start else later
    pause = max(second.earliest, (first.end + second.start) / 2)
    segment = replace(second, start=first.start, peak=min(first.peak, second.peak), earliest=pause)
    segment = replace(segment, enhanced=None)  # those levels are of the later one alone
    return replace(speaker, segment=segment, hypotheses=hypotheses)
