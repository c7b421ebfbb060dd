"""A language's nouns, numbers and list words, from words.toml."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from voicemaster.language.meanings import MEANINGS
from voicemaster.rules.cards import CARDS, FACTIONS, NATIONS, Card, Nation
from voicemaster.system.errors import BadInput
from voicemaster.system.files import merge, read_toml

Forms = dict[str, str | Literal[0, 1, 2, 3]]
NAME = "@"  # where a person's name goes in a form


class Person(BaseModel):
    """What a nation's forms become when its player has a name."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)

    forms: Forms = {}
    elided: Forms = {}  # laid over them when the name begins as `elides` says
    elides: re.Pattern[str] | None = None
    two_nations: Forms = {}  # laid over the nation's own, when the name alone would not tell


class Nouns(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)

    singular: list[int]
    numbers: list[str]
    comma: str
    and_: Annotated[str, Field(alias="and")]
    or_: Annotated[str, Field(alias="or")]
    no_cards: str
    nations: dict[str, Forms]
    factions: dict[str, Forms]
    cards: dict[str, Forms]
    trust: dict[str, str]
    meanings: dict[str, str]
    calls: dict[str, str] = {}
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

    def person_at(self, nation: Nation, names: Mapping[Nation, str]) -> Forms:
        name, person, own = names[nation], self.person, self.forms("nations", nation)
        if sum(other.casefold() == name.casefold() for other in names.values()) > 1:
            forms = own | person.two_nations
        elif person.elides and person.elides.match(name.casefold()):
            forms = person.forms | person.elided
        else:
            forms = person.forms or own

        def with_nation(form: str) -> str:
            return re.sub(r"\{(\w+)\}", lambda slot: str(own.get(slot[1], own["the"])), form)

        return {
            key: with_nation(one) if isinstance(one, str) else one for key, one in forms.items()
        }

    def audible(self, nation: Nation, name: str) -> str:
        """No voice can say a name that is only a picture, so the nation goes with it."""
        forms = self.nations[nation]
        return name if any(map(str.isalnum, name)) else f"{name} {forms.get('name', forms['the'])}"

    def everyone(self, nations: Sequence[Nation], names: Mapping[Nation, str]) -> str:
        called = [names.get(one) or str(self.nations[one]["the"]) for one in nations]
        return self._join(called, self.and_)

    def number(self, value: int) -> str:
        return self.numbers[value] if 0 <= value < len(self.numbers) else str(value)

    def meaning(self, meaning: object) -> str:
        return self.meanings[self._key(meaning)]

    def either(self, meanings: Sequence[str]) -> str:
        return self._join(list(dict.fromkeys(map(self.meaning, meanings))), self.or_)

    def each(self, meanings: Sequence[object]) -> str:
        return self._join(list(map(self.meaning, meanings)), self.and_)

    def counted(self, cards: Sequence[Card]) -> str:
        counts = Counter(cards)
        forms = (
            str(self.cards[card]["one" if counts[card] == 1 else "many"]).replace(
                "#", self.number(counts[card])
            )
            for card in CARDS
            if counts[card]
        )
        return self._join(list(forms), self.and_) or self.no_cards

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
