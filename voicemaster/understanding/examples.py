"""Reads the files of examples/, from which the classifier learns."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from random import Random
from typing import NamedTuple

from voicemaster.language.meanings import MEANINGS
from voicemaster.rules.moves import Move
from voicemaster.system.errors import BadInput
from voicemaster.system.files import read_toml
from voicemaster.understanding.phrase_file import (
    SLOTS,
    SLOTTED,
    Lists,
    add_parts,
    check_keys,
    lists,
)
from voicemaster.understanding.templates import Expander
from voicemaster.understanding.words import Names, split

FEWEST = 2  # ways that are taken from a template
USES = 3  # of each word of a part, for one meaning


class Kind(StrEnum):
    """What examples may show, beside the meanings."""

    TALK = "talk"  # players among themselves
    UNKNOWN = "unknown"  # said to her, but nothing that she can do
    PADDING = "padding"  # may come before or after a move, and changes nothing
    CORRECTION = "correction"  # of the claim that she read back
    FIX = "fix"  # a repair, whatever it sets


CARD = "card:{card}"
# Meanings that differ only by a name in the sentence are learned as one.
_LABELS = {
    meaning.replace(slot, value): meaning
    for meaning in SLOTTED
    for slot, values in SLOTS.items()
    for value in values
}
_SECTIONS = {"card": "cards", "nation": "nations", "faction": "factions", "number": "numbers"}
_SLOT = re.compile(rf"\{{({'|'.join(_SECTIONS)})\}}")
_HELD = re.compile(r"§(\w+)§")  # a slot, while hassil must not see it


class Example(NamedTuple):
    text: str
    meaning: str  # an id, one with a slot, or a Kind


def label(meaning: object) -> str:
    """What the classifier calls a meaning."""
    meaning = str(meaning)
    return "denounce" if meaning.startswith("denounce:") else _LABELS.get(meaning, str(meaning))


MOVES = frozenset({*map(label, Move), Kind.CORRECTION})


@dataclass(frozen=True)
class ExampleFile:
    path: Path
    parts: Lists
    keys: Lists
    examples: Lists

    @cached_property
    def expander(self) -> Expander:
        return Expander({name: [*map(_hold, ways)] for name, ways in self.parts.items()}, self.path)

    def key_words(self) -> Lists:
        return {name: self.expander.all(texts, self.path) for name, texts in self.keys.items()}


def read_examples(path: Path) -> ExampleFile:
    data = read_toml(path)
    check_keys(path, "", data, ("parts", "keys", "examples"))
    parts: Lists = {}
    add_parts(path, data, parts)
    known = {*map(str, MEANINGS), *SLOTTED, *Kind}
    keys, examples = (
        dict(lists(path, section, data.get(section, {}), known, parts))
        for section in ("keys", "examples")
    )
    return ExampleFile(path, parts, keys, examples)


def sample(file: ExampleFile, names: Mapping[str, Names[str]]) -> Iterator[Example]:
    """Of each template, the ways that bring a new word, and the same ones each time.

    Taking all would let one wide template outweigh many sentences.
    """
    for meaning, templates in file.examples.items():
        uses: Counter[str] = Counter()
        for template in templates:
            chance = Random(template)
            ways = file.expander.ways(_hold(template), file.path)
            chance.shuffle(ways)
            own, taken = set(split(_hold(template))), set[str]()
            for at, way in enumerate(ways):
                words = set(split(way))
                # The words of a part need not come again in every template.
                if at < FEWEST or any(word in own or uses[word] < USES for word in words - taken):
                    taken |= words
                    uses.update(words)
                    yield Example(_fill(file, way, names, chance), meaning)


def _hold(template: str) -> str:
    return _SLOT.sub(r"§\1§", template)


def _fill(file: ExampleFile, way: str, names: Mapping[str, Names[str]], chance: Random) -> str:
    def any_name(slot: re.Match[str]) -> str:
        section = _SECTIONS.get(slot[1])
        if section is None or not (choices := [one.written for one in names[section].of.values()]):
            cause = f"uses {{{slot[1]:.60}}}, for which there are no names"
            raise BadInput(file.path, cause, "Give them in phrases.toml.")
        # The first names are the usual ones, and the first numbers.
        return chance.choice(chance.choice(choices[:6])[:3])

    return _HELD.sub(any_name, way)
