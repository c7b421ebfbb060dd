"""Measures what speaks for and against each command that an utterance may hold.

Every measure is of sound, of the decoder's scores, or of how lines/ read the words. None knows a
word of any language, so one set of weights serves them all.
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz

from voicemaster.hearing.detection import FPS
from voicemaster.hearing.hedging import hedged_share
from voicemaster.hearing.hypotheses import FREE, HEDGES, Wording, loudness, written
from voicemaster.hearing.utterance import Utterance
from voicemaster.language.context import Context
from voicemaster.language.meanings import Meaning
from voicemaster.understanding.matching import is_harmless
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.readings import Command, Doubt, Ignored, Why
from voicemaster.understanding.understand import after_name
from voicemaster.understanding.words import split

UNRIVALLED = 8.0  # a lead over guesses that the decoder did not even keep
_FAR_DB = 25.0  # under a command: nothing softer makes a difference
_NEAR_DB = 7.0  # under a command: this could be the same voice

Features = dict[str, float]


class Candidate(NamedTuple):
    reading: Command | Doubt
    wording: Wording  # the one that says it best
    rivals: list[Wording]  # from the guesses that cannot mean it
    features: Features


def candidates(
    phrases: Phrasebook, utterance: Utterance, wordings: list[Wording], context: Context
) -> Iterator[Candidate]:
    """One for each meaning."""
    by_meaning: dict[Meaning, list[Wording]] = {}
    for one in wordings:
        if not isinstance(one.reading, Ignored):
            by_meaning.setdefault(meanings(one.reading)[0], []).append(one)
    for own in by_meaning.values():
        best = max(own, key=_merit)
        agreeing = {one.guess for one in own}
        # Only a set phrase was looked for in the lesser guesses.
        weighed = [one for one in wordings if one.guess < FREE or best.reading.confidence == 1]
        rivals = [one for one in weighed if one.guess not in agreeing]
        assert not isinstance(best.reading, Ignored)
        features = {
            **_of_guesses(best, own, rivals, weighed),
            **_of_words(phrases, utterance, best, context),
            **_of_sound(utterance, best),
            "hedged": hedged_share(phrases, utterance, wordings, best),
        }
        # A lesser guess may be a set phrase, but not against a denial or a question.
        overruled = not features["phrase"] or (features["first_hedged"] and not features["named"])
        if features["first"] or features["harmless"] or not overruled:
            yield Candidate(best.reading, best, rivals, features)


def meanings(reading: Command | Doubt) -> tuple[Meaning, ...]:
    return reading.meanings if isinstance(reading, Doubt) else (reading.meaning,)


def _merit(wording: Wording) -> float:
    reading = wording.reading
    plain = 4 * reading.confidence + (reading.confidence == 1) - isinstance(reading, Doubt)
    return wording.score + plain - min(wording.left_out, 1) - wording.left_out / 100


def _of_guesses(
    best: Wording, own: list[Wording], rivals: list[Wording], wordings: list[Wording]
) -> Features:
    def lead(others: Iterable[Wording]) -> float:
        return min([UNRIVALLED, *(own[0].score - one.score for one in others)])

    def share(weights: dict[int, float]) -> float:
        return sum(weight * chances[guess] for guess, weight in weights.items()) / total

    whole = [one for one in wordings if not one.left_out]
    chances = {one.guess: math.exp(one.score / 2) for one in (*whole, *own)}
    total = sum(chances.values())
    sound = max(one.score - one.prior for one in own)
    rival = rivals[0] if rivals else None
    return {
        "share": share({one.guess: 1 for one in own}),
        "share_whole": share(
            {one.guess: one.reading.confidence for one in own if not one.left_out}
        ),
        "first": own[0].guess == 0,
        "first_hedged": why(whole[0]) in (Why.DENIAL, Why.QUESTION),
        "behind": -best.score,
        "lead": lead(rivals),
        "lead_in_sound": min([UNRIVALLED, *(sound - one.score + one.prior for one in rivals)]),
        "lead_over_short": lead(
            one for one in rivals if not one.left_out and len(one.words) <= len(best.words)
        ),
        "lead_over_hedge": lead(one for one in whole if why(one) in (Why.DENIAL, Why.QUESTION)),
        "lead_over_command": lead(
            one for one in rivals if why(one) in (None, Why.NOT_NOW, Why.NEEDS_NAME)
        ),
        "rival_alike": fuzz.ratio(rival.reading.text, best.reading.text) / 100 if rival else 1,
        "rival_prior": max(-15, min(15, rival.prior - best.prior)) if rival else 0,
        "spread": math.log(total),
    }


def _of_words(
    phrases: Phrasebook, utterance: Utterance, best: Wording, context: Context
) -> Features:
    assert not isinstance(best.reading, Ignored)
    lists, words = phrases.words, split(best.reading.text)
    rest, meaning = after_name(phrases, words), meanings(best.reading)[0]
    before, after = split(written(best.before[-3:])), split(written(best.after[:3]))
    around = before + after + tuple(one for one in split(utterance.around)[-8:] if one not in words)
    just_asked = context.prompt == "confirm" or words in lists["objections"]
    cards = (names.within(words) for names in phrases.cards.values())
    listed = phrases.table.get("".join(rest or words), ())
    return {
        "confidence": best.reading.confidence,
        "phrase": best.reading.confidence == 1,
        "bare": bool(listed),
        "taught": any(phrase.first for phrase in listed),
        "nickname": "card:" in str(meaning) and not any(cards),
        "named": rest is not None,
        "name_left_out": rest is None and bool(lists["name"].within(around)),
        "before_name": min(4, len(words) - len(rest) - 1) if rest is not None else 0,
        "name_last": bool(rest is None and lists["name"].closing(words)),
        "about_her": bool(rest and not listed and lists["about_her"].opening(rest)),
        "named_phrase": bool(rest and listed),
        "letters": math.log(len("".join(words))),
        "tiny": len("".join(words)) <= 3 and not just_asked,
        "just_asked": just_asked,
        "claim": context.prompt == "claim",
        "harmless": is_harmless(meaning),
        "words": min(12, len(best.words)),
        "pauses": min(2, best.reading.text.count(",")),
        "one_word": len(best.words) == 1,
        "left_out": min(best.left_out, 3),
        "led_in": any(lists[one].closing(before) for one in (*HEDGES, "unfinished", "quoting")),
        "hedges_around": min(2, sum(lists[one].within(around) for one in HEDGES)),
        "expected": best.prior / (len(best.words) + best.left_out + 1),
        "runs_on": bool(lists["running_on"].opening(after)),
    }


def _of_sound(utterance: Utterance, best: Wording) -> Features:
    start, end, now = best.words[0].start, best.words[-1].end, utterance.now
    own = utterance.level(start, end)

    def under(level: float) -> float:
        return max(-5, min(_FAR_DB, own - level))

    def usual(first: float, last: float) -> float:
        levels = utterance.during(first, last)
        return float(np.median(levels)) if len(levels) else utterance.noise

    def loud(first: float, last: float) -> int:
        return int((utterance.during(first, last) > own - _NEAR_DB).sum())

    earlier = np.flatnonzero(utterance.during(start - 0.7, start - 0.04)[::-1] > own - _NEAR_DB)
    others = (*best.before[-2:], *best.after[:2])
    ringing = min(end + 0.1, now - 0.06)
    return {
        "over_noise": min(35, own - utterance.noise),
        "under_recent": min(15, utterance.level(start - 3, now) - own),
        "over_before": under(utterance.level(start - 0.4, start - 0.02)),
        "over_after": under(utterance.level(ringing, end + 0.5)),
        "voice_before": under(utterance.voice(start - 0.5, start - 0.02)),
        "voice_after": under(utterance.voice(ringing, end + 0.5)),
        "over_room": under(usual(start - 0.8, start - 0.1)),
        "over_room_after": under(usual(ringing, end + 0.5)),
        "over_left_out": under(max((loudness(utterance, one) for one in others), default=-200)),
        "softest_word": under(min(loudness(utterance, word) for word in best.words)),
        "quiet_before": earlier[0] / FPS if len(earlier) else 0.7,
        "waited": min(0.6, now - end),
        "duration": math.log(max(0.1, sum(word.end - word.start for word in best.words))),
        "part": utterance.part,
        "unexplained": 1 - loud(start - 0.06, end + 0.1) / max(1, loud(start - 0.6, now)),
        "stirring": min(15, utterance.level(now - 0.14, now) - usual(start - 0.8, start - 0.1)),
    }


def why(wording: Wording) -> Why | None:
    return wording.reading.why if isinstance(wording.reading, Ignored) else None
