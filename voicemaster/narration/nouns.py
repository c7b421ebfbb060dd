"""A language's nouns, numbers and list words, from words.toml."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from voicemaster.language.meanings import MEANINGS
from voicemaster.rules.cards import CARDS, FACTIONS, NATIONS, Card, Nation
from voicemaster.system.errors import BadInput
from voicemaster.system.files import merge, read_toml

Forms = dict[str, str | Literal[0, 1, 2, 3]]
Respelling = Annotated[tuple[re.Pattern[str], str], Field(strict=False)]
NAME = "@"  # where a person's name goes in a form


class Person(BaseModel):
    """What a nation's forms become when its player has a name."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)

    forms: Forms = {}
    elided: Forms = {}  # laid over them when the name begins as `elides` says
    elides: re.Pattern[str] | None = None
    two_nations: Forms = {}  # laid over the nation's own, when the name alone would not tell
    alike: str = NAME  # a name that sounds like another, or like another nation
    sounds: list[Respelling] = []  # spellings that sound the same, rewritten in order


class Nouns(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)

    singular: list[int]
    numbers: list[str]
    comma: str
    and_: Annotated[str, Field(alias="and")]
    or_: Annotated[str, Field(alias="or")]
    no_cards: str
    of_each: str = ""
    nations: dict[str, Forms]
    factions: dict[str, Forms]
    cards: dict[str, Forms]
    trust: dict[str, str]
    meanings: dict[str, str]
    calls: dict[str, str] = {}
    suits: dict[str, str] = {}
    person: Person = Person()

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        wanted = {
            "nations": [f"{one}.the" for one in NATIONS],
            "factions": [f"{one}.the" for one in FACTIONS],
            "cards": [f"{one}.{form}" for one in CARDS for form in ("the", "one", "many")],
            "trust": [str(level) for level in range(-2, 3)],
            "meanings": sorted(map(self._key, MEANINGS)),
        }
        for section, keys in wanted.items():
            for key in keys:
                noun, _, form = key.partition(".")
                entry = getattr(self, section).get(noun)
                if entry is None or (form and not isinstance(entry.get(form), str)):
                    raise ValueError(f"{section}.{key} is missing")
        return self

    def forms(self, kind: str, key: str) -> Forms:
        """A nation that has no name gives `the` for a form that only people have."""
        own: Forms = getattr(self, kind)[key]
        borrowed = self.person.forms.keys() - {"agree"} if kind == "nations" else ()
        return dict.fromkeys(borrowed, own.get("the", "")) | own

    def aliases(self, but: Nation) -> list[str]:
        """All that the factions and the other nations are called."""
        others = [forms for nation, forms in self.nations.items() if nation != but]
        return [
            alias
            for forms in (*others, *self.factions.values())
            for key in ("the", "name", "also")
            for alias in str(forms.get(key, "")).split(", ")
        ]

    def with_suits(self, text: str, cards: Collection[Card]) -> str:
        """Each of these cards gets its suit where the text first names it."""
        for card in cards:
            forms, suit = self.cards[card], self.suits.get(card, "")
            if suit and suit.split()[-1] not in text.casefold():
                nouns = (str(forms[count]).split(" ", 1)[-1] for count in ("many", "one"))
                named = rf"\b({'|'.join(map(re.escape, nouns))})\b"
                text = re.sub(named, rf"\1 {suit}", text, count=1)
        return text

    def listed(self, items: Iterable[str]) -> str:
        return self._join(list(items), self.and_)

    def number(self, value: int) -> str:
        return self.numbers[value] if 0 <= value < len(self.numbers) else str(value)

    def meaning(self, meaning: object) -> str:
        return self.meanings[self._key(meaning)]

    def either(self, meanings: Sequence[str]) -> str:
        return self._join(list(dict.fromkeys(map(self.meaning, meanings))), self.or_)

    def each(self, meanings: Sequence[object]) -> str:
        return self.listed(map(self.meaning, meanings))

    def counted(self, cards: Sequence[Card]) -> str:
        counts = Counter(cards)
        each, *uneven = {counts[card] for card in CARDS}
        if self.of_each and each > 1 and not uneven:
            return self.of_each.replace("#", self.number(each))
        forms = (
            str(self.cards[card]["one" if counts[card] == 1 else "many"]).replace(
                "#", self.number(counts[card])
            )
            for card in CARDS
            if counts[card]
        )
        return self.listed(forms) or self.no_cards

    def _key(self, meaning: object) -> str:
        """A meaning with no name of its own, such as help:win, goes by its first part."""
        return str(meaning) if str(meaning) in self.meanings else str(meaning).partition(":")[0]

    def _join(self, items: list[str], last: str) -> str:
        return last.join(filter(None, (self.comma.join(items[:-1]), *items[-1:])))


def load_nouns(files: list[Path]) -> Nouns:
    """Each file is laid over the one before it."""
    fields: dict[str, Any] = {}
    for path in files:
        merge(fields, read_toml(path))
        try:
            nouns = Nouns.model_validate(fields)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"][:3]))
            cause = f"{where}: {first['msg']}" if where else first["msg"].split(", ", 1)[-1]
            raise BadInput(path, cause, "Correct it; docs/lines.md has the format.") from None
    return nouns
