"""Draws sentences from the templates of examples/."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from random import Random
from typing import NamedTuple

from voicemaster.language.intents import label
from voicemaster.language.meanings import parse
from voicemaster.understanding.files import ExampleFile, Lists
from voicemaster.understanding.labels import Cue
from voicemaster.understanding.templates import Expander, malformed
from voicemaster.understanding.tokens import split

SLOT = re.compile(r"\{(\w+)\}")
# What may stand in each slot of an example.
FILLERS = {
    **dict.fromkeys(("card", "other_card"), ("cards", "cards", "cards", "nicknames", "suits")),
    **dict.fromkeys(("nation", "actor"), ("nations",)),
    "person": ("nations", Cue.FIRST_NAME),
    **dict.fromkeys(("number", "other_number"), ("numbers",)),
    "faction": ("factions",),
    "suit": ("suits",),
    "name": (Cue.FIRST_NAME,),
    "move": ("moves",),
    "key": ("calls",),
    "request": ("requests",),
}


class Template(NamedTuple):
    text: str
    label: str
    named: bool  # others say it too
    prompt: str | None  # the only one at which it counts
    expander: Expander
    path: Path

    def draw(self, chance: Random) -> str:
        way = self.expander.draw(self.text, self.path, chance)
        if not {*SLOT.findall(way)} <= FILLERS.keys():
            raise malformed(self.text, self.path)
        return way


def label_of(name: str) -> str:
    """Examples may be listed under any one meaning of an intent: "card:files"."""
    meaning = parse(name.replace("denounce:{card}", "denounce"))
    return name if meaning is None else label(meaning)


def templates(file: ExampleFile, expander: Expander) -> Iterator[Template]:
    tables = [(file.examples, False, None), (file.named, True, None)]
    for table, named, prompt in [*tables, *((table, False, at) for at, table in file.at.items())]:
        for name, texts in table.items():
            for text in texts:
                yield Template(text, label_of(name), named, prompt, expander, file.path)


def sample(given: Iterable[Template]) -> Iterator[tuple[str, Template]]:
    """Of each template, ways that bring a new word, and the same ones each time.

    Taking all would let one wide template outweigh many sentences.
    """
    met: dict[str, set[str]] = {}
    for template in given:
        chance, of_label = Random(template.text), met.setdefault(template.label, set())
        own, taken = set(split(template.text)), set[str]()
        choices = sum(map(template.text.count, "|[<<"))
        for way in dict.fromkeys(template.draw(chance) for _ in range(1 + 3 * choices)):
            new = {*split(way)} - taken
            # The words of a part need not come again in every template.
            if not taken or new & own or new - of_label:
                taken |= new
                of_label |= new
                yield way, template


def fill(slot: str, names: Mapping[str, Lists], chance: Random) -> str:
    """The first names are the usual ones, and so are the first numbers."""
    by_value = names.get(chance.choice(FILLERS[slot])) or names["cards"]
    written = chance.choice([*by_value.values()][:6])
    return chance.choice(written[: chance.choice((3, len(written)))] or [slot])


def filled(way: str, names: Mapping[str, Lists]) -> str:
    chance = Random(way)
    return SLOT.sub(lambda slot: fill(slot[1], names, chance), way)
