"""Finds the cards, nations and numbers that complete a meaning."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voicemaster.language.meanings import Meaning, parse
from voicemaster.rules.cards import FACTION, Nation
from voicemaster.understanding.clauses import Clause, denied
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.words import Span, Words


class Mention(NamedTuple):
    value: str
    clause: Clause
    span: Span


def mentions(phrases: Phrasebook, section: str, clauses: Sequence[Clause]) -> Iterator[Mention]:
    for clause in clauses:
        for value, span in phrases.names[section].named(clause.words):
            yield Mention(value, clause, span)


def cards(phrases: Phrasebook, clauses: Sequence[Clause]) -> list[Mention]:
    """A nickname counts only where no card has its name: "Weapons, you're a spy!"."""
    return [*mentions(phrases, "cards", clauses)] or [*mentions(phrases, "nicknames", clauses)]


def nearly_a_card(phrases: Phrasebook, words: Words) -> bool:
    """Whether the words end on another that is one letter from a card's name: "flies"."""
    names = [name for name in phrases.names["cards"].written if len(name) > 4]
    near = process.extractOne(words[-1], names, scorer=OSA.distance, score_cutoff=1)
    return near is not None and not phrases.names["nicknames"].within(words)


def complete(phrases: Phrasebook, label: str, clauses: Sequence[Clause]) -> tuple[Meaning, ...]:
    """The meanings that a label may stand for here: none if a slot stays empty."""
    if label == "denounce":
        named = _values(phrases, cards(phrases, clauses))
        ids = [f"denounce:{card}" for card in named] or [label]
    elif "{nation}" in label:
        nations = _values(phrases, [*mentions(phrases, "nations", clauses)])
        ids = [label.format(nation=nation) for nation in nations]
    elif "{faction}" in label:
        ids = [label.format(faction=faction) for faction in _factions(phrases, clauses)]
    else:
        ids = [_repair(phrases, clauses) if label == "fix" else label]
    return tuple(filter(None, map(parse, ids)))


def _repair(phrases: Phrasebook, clauses: Sequence[Clause]) -> str:
    """The id of a Fix, or "" unless the words give exactly one."""
    things = [*mentions(phrases, "nicknames", clauses)] or [*mentions(phrases, "counts", clauses)]
    numbers = [*mentions(phrases, "numbers", clauses)]
    # In "no, Blue has two captures", the number is the one beside the thing.
    beside = [
        number
        for number in numbers
        for thing in things
        if number.clause is thing.clause and thing.span[0] <= number.span[1] < thing.span[1]
    ]
    count = _values(phrases, beside) or _values(
        phrases, [one for one in numbers if _is_numeral(phrases, one)]
    )
    what = _values(phrases, things, denials=False)
    nations = _values(phrases, [*mentions(phrases, "nations", clauses)])
    who = nations if what == ["cards"] else _factions(phrases, clauses)
    if len(who) == len(what) == len(count) == 1:
        return f"fix:{who[0]}:{what[0]}:{count[0]}"
    return ""


def _is_numeral(phrases: Phrasebook, number: Mention) -> bool:
    return number.clause.words[slice(*number.span)] not in phrases.words["negations"]


def _factions(phrases: Phrasebook, clauses: Sequence[Clause]) -> list[str]:
    """A nation stands for its faction."""
    nations = _values(phrases, [*mentions(phrases, "nations", clauses)])
    named = _values(phrases, [*mentions(phrases, "factions", clauses)])
    return named or list(dict.fromkeys(FACTION[Nation(nation)] for nation in nations))


def _values(phrases: Phrasebook, found: list[Mention], denials: bool = True) -> list[str]:
    kept = (one for one in found if not (denials and denied(phrases, one.clause, one.span)))
    return list(dict.fromkeys(one.value for one in kept))
