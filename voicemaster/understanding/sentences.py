"""What the recogniser should expect to hear, each with how many times to list it."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import NamedTuple

from voicemaster.language.context import Context
from voicemaster.language.intents import intent_of
from voicemaster.language.meanings import Meaning
from voicemaster.rules.moves import Move
from voicemaster.understanding.examples import SLOT, fill, filled, sample
from voicemaster.understanding.labels import Cue, Piece
from voicemaster.understanding.phrases import Phrasebook

ANSWER = 100  # a template for an answer to a prompt
REQUEST = 12  # a template for a command that needs her name
FIRST = 6  # times more for a meaning's first template, which is the way that she teaches
NAME = 500
SMALL_WORD = 10  # a filler, a name, or a word that denies or asks
EXAMPLE = 2
NEAR_MISS = 100  # ways of each template for talk that is one soft word from a move
_CUES = (Cue.ASKED, Cue.DENIED, Cue.SUPPOSED, Cue.REPORTED, Cue.MENTION, Piece.RETRACTION)


class Sentence(NamedTuple):
    text: str
    weight: float
    meaning: Meaning | None = None  # only of a set phrase


def sentences(phrases: Phrasebook) -> Iterator[Sentence]:
    """The same ones serve every prompt: a command out of turn must not be forced onto another."""
    drawn = [*sample(phrases.templates)]
    frames = [way for way, one in drawn if one.label == Piece.FRAME] or ["{move}"]
    retractions = [way for way, one in drawn if one.label == Piece.RETRACTION] or [""]
    chance = Random(0)
    for phrase in (one for one in phrases.phrases if one.share):
        named = phrase.named or intent_of(phrase.meaning).anytime
        weight = phrase.share * (FIRST if phrase.first else 1)
        yield Sentence(phrase.text, weight * (REQUEST if named else ANSWER), phrase.meaning)
        if phrase.first and " " not in phrase.text:
            # After her name, "pause" is as likely as "pass".
            yield Sentence(f"{phrases.name} {phrase.text}", weight * REQUEST)
        if isinstance(phrase.meaning, Move) and (times := round(weight * REQUEST / EXAMPLE)):
            for frame in chance.choices(frames, k=times):
                text = filled(frame.replace("{move}", phrase.text), phrases.fillers)
                yield Sentence(text, EXAMPLE)
            for retraction in chance.choices(retractions, k=times):
                text = filled(f"{phrase.text} {retraction} {phrase.text}", phrases.fillers)
                yield Sentence(text, 1)
    # Unless these are expected too, a soft "if" or "n't" is dropped for the phrase's sake.
    for template in [one for one in phrases.templates if one.label == Piece.NEAR_MISS] * NEAR_MISS:
        way = SLOT.sub(lambda slot: fill(slot[1], phrases.fillers, chance), template.draw(chance))
        yield Sentence(way, EXAMPLE)
    yield from (Sentence(name, NAME) for name in phrases.lists["name"])
    small = [phrases.lists[name] for name in ("before", "after", "objections", "unfinished")]
    small += [phrases.keys.get(cue, []) for cue in (*_CUES, Cue.COMMON)]
    yield from (Sentence(text, SMALL_WORD) for texts in small for text in texts)
    for texts in phrases.names["suits"].values():
        yield from (Sentence(one, ANSWER / min(at, SMALL_WORD)) for at, one in enumerate(texts, 1))
    for section in ("nations", "factions", "numbers"):
        for texts in phrases.names[section].values():
            yield from (Sentence(one, SMALL_WORD / (1 + at // 3)) for at, one in enumerate(texts))
    for way, _ in drawn:
        if "{name}" not in way:
            yield Sentence(filled(way, phrases.fillers), EXAMPLE)


def names(phrases: Phrasebook, context: Context) -> Iterator[Sentence]:
    """Each name beside every word that may come before or after it."""
    people = [name.lower() for _, name in context.names]
    known = [name.lower() for name in context.past_names]
    yield from _around(phrases, ("{actor}", "{person}", "{nation}"), people, SMALL_WORD)
    yield from _around(phrases, ("{name}",), [*people, *known], 1)
    yield from (Sentence(name, SMALL_WORD) for name in people)
    if context.naming:
        ways = [way for way, _ in sample(one for one in phrases.templates if "{name}" in one.text)]
        for name in phrases.keys.get(Cue.FIRST_NAME, ()):
            # The first ways are the usual ones.
            for way in (*ways[:2], *Random(name).sample(ways, min(3, len(ways)))):
                yield Sentence(filled(way.replace("{name}", name), phrases.fillers), 1)


def _around(
    phrases: Phrasebook, slots: tuple[str, ...], people: list[str], weight: float
) -> Iterator[Sentence]:
    wanted = (one for one in phrases.templates if people and any(map(one.text.count, slots)))
    seen: set[tuple[int, str]] = set()
    for (way, _), slot in product(sample(wanted), slots):
        before, found, after = way.partition(slot)
        beside = {(0, " ".join(before.split()[-1:])), (1, " ".join(after.split()[:1]))}
        if found and not beside <= seen:
            seen |= beside
            for name in people:
                text = before + SLOT.sub("", name) + after
                yield Sentence(filled(text, phrases.fillers), weight)
