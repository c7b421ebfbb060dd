"""Weighs the likeliest command in an utterance against the likeliest thing else it could be."""

from dataclasses import replace

from voicemaster.dialogue.meanings import Situation
from voicemaster.dialogue.phrases import Phrasebook
from voicemaster.dialogue.readings import Command, Doubt, Ignored, Reading, Why
from voicemaster.dialogue.understand import after_name, is_phrase, understand_speech
from voicemaster.dialogue.words import split
from voicemaster.hearing.wording import Wording

# The decoder knows only pairs of words, so it overrates strings that nobody would say, and
# underrates what people do say. These are added to a rival's score, a log-likelihood.
HEDGED = 0.3  # "don't capture", "is he lying": the costliest to get wrong
KNOWN_TALK = 0.0
ONE_WORD = -1.0
OUT_OF_TURN = -1.0
JUMBLE = -3.0
NOTHING = -2.0
# And these to a command's.
NAMED = 1.0  # her name was said, so this is not table talk
LOOSE = -3.0  # a card in the middle of a sentence, where any jumble may be what was said

NEARLY = 1.5  # a command that loses by less than this is a doubt
CLOSE = 0.7  # as are two commands this near each other
SURE = 1.5  # the lead that a command out of turn needs, before she remarks on it


def weigh(phrases: Phrasebook, wordings: list[Wording], situation: Situation) -> Reading:
    readings = [understand_speech(phrases, one.text, situation) for one in wordings]
    commands: dict[str | tuple[str, ...], tuple[float, Command | Doubt]] = {}
    rival, rival_bonus = -float("inf"), JUMBLE
    for (text, score), reading in zip(wordings, readings, strict=True):
        if isinstance(reading, Ignored):
            bonus = _rival_bonus(phrases, reading)
            rival, rival_bonus = max((rival, rival_bonus), (score + bonus, bonus))
        else:
            score += _command_bonus(phrases, text, situation)
            key = reading.meaning if isinstance(reading, Command) else reading.meanings
            if key not in commands or score > commands[key][0]:
                commands[key] = score, reading
    ranked = sorted(commands.values(), key=lambda one: -one[0])
    if ranked:
        score, best = ranked[0]
        if score >= rival:
            close = [
                one.meaning for s, one in ranked if s > score - CLOSE and isinstance(one, Command)
            ]
            return Doubt(tuple(close), best.text) if len(close) > 1 else best
        # A doubt is a question, so none is raised about the answer to one, or in her sleep.
        may_ask = situation.prompt not in ("confirm", "asleep") and rival_bonus < KNOWN_TALK
        if score >= rival - NEARLY and may_ask and isinstance(best, Command):
            return Doubt((best.meaning,), best.text)
    return _ignored(wordings, readings)


def _rival_bonus(phrases: Phrasebook, reading: Ignored) -> float:
    words = split(reading.text)
    if not words:
        return NOTHING
    if words in phrases.words["talk"]:
        return HEDGED if len(words) > 1 else KNOWN_TALK
    if reading.why in (Why.NOT_NOW, Why.NEEDS_NAME):
        return OUT_OF_TURN
    if len(words) == 1:
        return ONE_WORD
    asks = phrases.words["question_signs"].opening(words)
    return HEDGED if asks or phrases.words["negations"].within(words[:-1]) else JUMBLE


def _command_bonus(phrases: Phrasebook, text: str, situation: Situation) -> float:
    if after_name(phrases, split(text)) is not None:
        return NAMED
    return LOOSE if situation.prompt == "claim" and not is_phrase(phrases, text, situation) else 0


def _ignored(wordings: list[Wording], readings: list[Reading]) -> Ignored:
    ignored = [
        (one.score, why)
        for one, why in zip(wordings, readings, strict=True)
        if isinstance(why, Ignored)
    ]
    score, best = ignored[0]
    contested = any(s > score - SURE and other.meaning != best.meaning for s, other in ignored)
    if best.meaning and contested and not best.addressed:
        return replace(best, why=Why.TALK, meaning=None)
    return best
