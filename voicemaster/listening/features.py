"""Measures what speaks for and against each step that a transcript may begin with.

Every measure is of sound, of the recogniser's scores, or of a parse. None knows a word of any
language, so one set of weights serves them all.
"""

import math
from collections.abc import Callable, Iterable
from operator import methodcaller

import numpy as np
from rapidfuzz.distance.Indel import normalized_similarity as ratio

from voicemaster.hearing.transcript import Transcript
from voicemaster.hearing.vad import FPS, PART_DB
from voicemaster.language.context import Context
from voicemaster.language.intents import Voice, intent_of, is_harmless
from voicemaster.language.meanings import Meaning, Reply, Steer
from voicemaster.listening.excerpts import Excerpt, excerpts, parsed, written
from voicemaster.understanding.parse import Address, Parse, Stance
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.tokens import split

UNRIVALLED = 8.0  # a lead over hypotheses that the recogniser did not even keep
_WORTH_WEIGHING = 0.15  # the parser's chance of a step
_NEXT_TO_NONE = 1e-5

Features = dict[str, float]


class NBest:
    """A transcript, parsed."""

    def __init__(self, phrases: Phrasebook, transcript: Transcript, context: Context) -> None:
        self._phrases, self.transcript, self._context = phrases, transcript, context
        self._rows = excerpts(phrases, transcript, context)
        self._top = max((one.score for one in transcript.hypotheses), default=0)
        # Halved, since the recogniser is too sure of itself.
        odds = [math.exp((one.score - self._top) / 2) for one in transcript.hypotheses]
        self._spread, self._weights = sum(odds), [one / sum(odds) for one in odds]
        self._saying: dict[Meaning, list[tuple[float, Excerpt]]] = {}
        firsts = (one for row in self._rows for each in row for one in each.chances.items())
        # The first steps, and the share that says each in so many words.
        self.steps = {
            step: self.share(methodcaller("chance", step))
            for step in dict.fromkeys(step for step, chance in firsts if chance > _WORTH_WEIGHING)
        }

    @property
    def likeliest(self) -> Parse:
        return self._rows[0][0].parse if self._rows else Parse("")

    def share(self, measure: Callable[[Excerpt], float]) -> float:
        """Its mean over the whole hypotheses, by their likelihood."""
        return sum(w * measure(row[0]) for w, row in zip(self._weights, self._rows, strict=True))

    def saying(self, step: Meaning) -> list[tuple[float, Excerpt]]:
        """Each hypothesis's weight, and the stretch of it that says the step best."""
        if step not in self._saying:
            best = (max(row, key=lambda one: _merit(one, step)) for row in self._rows)
            self._saying[step] = list(zip(self._weights, best, strict=True))
        return self._saying[step]

    def best(self, step: Meaning) -> Excerpt:
        return max(self.saying(step), key=lambda one: one[0] * _merit(one[1], step))[1]

    def names_a_player(self, step: Meaning) -> bool:
        people = split(" ".join(name for _, name in self._context.names))
        return not {*people}.isdisjoint(split(self.best(step).parse.text))

    def support(self, step: Meaning) -> Features:
        """What the hypotheses say together. Another pass over the same sound is asked this too."""
        return {
            "whole": self.share(lambda one: one.chance(step)),
            "anywhere": sum(weight * one.chance(step) for weight, one in self.saying(step)),
            "phrase": sum(weight * one.is_phrase(step) for weight, one in self.saying(step)),
            "rival": max((share for one, share in self.steps.items() if one != step), default=0),
            "hedged": self.share(lambda one: _hedged(one, step)),
            "silent": self.share(lambda one: not one.words),
            "length": math.log1p(self.share(lambda one: len(one.words))),
            **self._second_opinion(step),
        }

    def _second_opinion(self, step: Meaning) -> Features:
        """Unlike Vosk's scores, Whisper's are chances among all that might have been said."""
        wholes = (row[0] for row in self._rows)
        judged = [(p, one) for one in wholes if (p := one.hypothesis.second_opinion) is not None]
        agreeing = sum(math.exp(score) * one.chance(step) for score, one in judged)
        others = sum(math.exp(score) for score, _ in judged) - agreeing
        paces = (
            score / (len(one.words) + 1)
            for score, one in judged
            if one.chance(step) > _WORTH_WEIGHING
        )
        return {
            "judged": bool(judged),
            "opinion": agreeing,
            "log_opinion": math.log1p(agreeing / _NEXT_TO_NONE),
            "dissent": others,
            "log_dissent": math.log1p(others / _NEXT_TO_NONE),
            "opinion_a_word": math.exp(max(paces, default=-math.inf)),
        }

    def features(self, step: Meaning, other: "NBest | None") -> Features:
        own = self.support(step)
        beside = other.support(step) if other else dict.fromkeys(own, 0.0)
        best = self.best(step)
        return {
            **own,
            **{f"other_{name}": value for name, value in beside.items()},
            "two_passes": other is not None,
            **self._of_rivals(step, best),
            **self._of_words(step, best),
            **_of_sound(self.transcript, best),
        }

    def _of_rivals(self, step: Meaning, best: Excerpt) -> Features:
        def lead(others: Iterable[Excerpt], prior: int = 0) -> float:
            scores = [score - prior * of for _, score, of, _ in (one.hypothesis for one in others)]
            gap = best.hypothesis.score - prior * best.hypothesis.prior - max(scores, default=-1e9)
            return max(-UNRIVALLED, min(UNRIVALLED, gap))

        wholes, least = [row[0] for row in self._rows], best.chance(step) / 3
        rivals = [one for one in wholes if one.chance(step) < least]
        anywhere = (one for _, one in self.saying(step) if one.chance(step) < least)
        return {
            "first": wholes[0].chance(step),
            "first_hedged": _hedged(wholes[0], step),
            "behind": self._top - best.hypothesis.score,
            "lead": lead(rivals),
            "lead_anywhere": lead(anywhere),
            "lead_in_sound": lead(rivals, prior=1),
            "lead_over_short": lead(one for one in rivals if len(one.words) <= len(best.words)),
            "lead_over_hedge": lead(one for one in rivals if _hedged(one, step)),
            "lead_over_command": lead(
                one for one in rivals if any(c.chance > 0.5 for c in one.parse.candidates)
            ),
            "spread": math.log(self._spread),
            "rival_alike": ratio(rivals[0].parse.text, best.parse.text) if rivals else 1,
        }

    def _of_words(self, step: Meaning, best: Excerpt) -> Features:
        said = next(one for one in best.parse.candidates if one.steps[0] == step)
        before = written(best.hypothesis.words[: best.first][-3:])
        lead_in, _ = parsed(self._phrases, before, self._context)
        letters, chance = sum(len(word.text) for word in best.words), best.chance(step)
        just_asked = step in (Reply.YES, Reply.NO) or (step is Steer.UNDO and self._context.window)
        return {
            "chance": chance,
            "log_doubt": math.log(1.02 - min(1, chance)),
            "exact": said.exact,
            "named": best.parse.address is Address.FIRST,
            "named_phrase": best.parse.address is Address.FIRST and said.exact,
            "led_in": lead_in.unfinished or lead_in.stance is not Stance.ASSERTED,
            "letters": math.log(letters),
            "tiny": letters <= 3 and not just_asked,
            "just_asked": just_asked,
            "harmless": is_harmless(step),
            "one_word": len(best.words) == 1,
            "by_prompt": intent_of(step).voice is Voice.BY_PROMPT,
            "left_before": min(best.first, 3),
            "left_after": min(best.left_out - best.first, 3),
            "expected": best.hypothesis.prior / (len(best.hypothesis.words) + 1),
        }


def _merit(excerpt: Excerpt, step: Meaning) -> float:
    """Words are left out only for a much better reading, or for one that opens with her name."""
    cut = excerpt.left_out > 0 and excerpt.parse.address is not Address.FIRST
    return excerpt.chance(step) / (1 + cut + excerpt.left_out / 100)


def _hedged(whole: Excerpt, step: Meaning) -> float:
    return (whole.parse.stance is not Stance.ASSERTED) * (1 - whole.chance(step))


def _of_sound(transcript: Transcript, best: Excerpt) -> Features:
    segment, words = transcript.segment, best.hypothesis.words
    start, end, now = best.words[0].start, best.words[-1].end, segment.now
    own, ringing = segment.level(start, end), min(end + 0.1, now - 0.06)

    def under(level: float) -> float:
        return max(-5, min(25, own - level))

    def usual(first: float, last: float) -> float:
        levels = segment.during(first, last)
        return float(np.median(levels)) if len(levels) else segment.noise

    def loud(first: float, last: float) -> np.typing.NDArray[np.bool_]:
        return segment.during(first, last) > own - PART_DB

    beside = (*words[: best.first][-2:], *words[best.last :][:2])
    return {
        "over_noise": min(35, own - segment.noise),
        "under_recent": min(15, segment.level(start - 3, now) - own),
        "over_before": under(segment.level(start - 0.4, start - 0.02)),
        "over_after": under(segment.level(ringing, end + 0.5)),
        "voice_before": under(segment.voice(start - 0.5, start - 0.02)),
        "voice_after": under(segment.voice(ringing, end + 0.5)),
        "over_room": under(usual(start - 0.8, start - 0.1)),
        "over_room_after": under(usual(ringing, end + 0.5)),
        "over_left_out": under(max(map(transcript.loudness, beside), default=-math.inf)),
        "softest_word": under(min(map(transcript.loudness, best.words))),
        "quiet_before": int(np.argmax([*loud(start - 0.7, start - 0.04)[::-1], True])) / FPS,
        "waited": min(0.6, now - end),
        "duration": math.log(max(0.1, sum(word.end - word.start for word in best.words))),
        "unexplained": 1
        - loud(start - 0.06, end + 0.1).sum() / max(1, loud(start - 0.6, now).sum()),
        "part": segment.part,
        "enhanced": segment.enhanced is not None,
        "joined": words[0].end <= segment.earliest,
    }
