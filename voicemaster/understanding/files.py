"""Reads and checks phrases.toml and the files of examples/."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, PrivateAttr, ValidationError

from voicemaster.language.intents import INTENTS, PROMPTS
from voicemaster.language.meanings import MEANINGS, Pronoun
from voicemaster.rules.cards import CARDS, FACTIONS, NATIONS
from voicemaster.system.errors import BadInput
from voicemaster.system.files import nearest, read_toml
from voicemaster.understanding.labels import Cue, Gloss, Piece

Lists = dict[str, list[str]]

WORD_LISTS = ("name", "before", "after", "objections", "unfinished", "dictionaries", "same_endings")
# The lists that release 1.0 also had under [words], and the list or the keys that each now joins.
FORMER_LISTS = {
    "polite": "after",
    "beginnings": "unfinished",
    "asides": Piece.PADDING,
    "retractions": Piece.RETRACTION,
    "pleas": Gloss.TALK,
    **dict.fromkeys(("negations", "late_negations", "forbidding"), Cue.DENIED),
    **dict.fromkeys(("question_openers", "question_signs"), Cue.ASKED),
    **dict.fromkeys(("hedges", "suppositions"), Cue.SUPPOSED),
    **dict.fromkeys(("guesses", "shared"), Cue.OPINION),
    **dict.fromkeys(("about_her", "quoting"), Cue.MENTION),
    **dict.fromkeys(("turns", "starters"), Piece.JOINT),
    **dict.fromkeys(("running_on", "near_openings", "talk"), Cue.COMMON),
}
SLOTS: dict[str, tuple[str, ...]] = {"{card}": CARDS, "{nation}": NATIONS, "{faction}": FACTIONS}
# The sections that name things. Where two have the same words, the earlier one counts.
NAMES = ("cards", "nicknames", "suits", "nations", "factions", "counts", "numbers", "pronouns")

_MEANINGS = {*map(str, MEANINGS), *INTENTS, "denounce:{card}"}
_LABELS = {*_MEANINGS, *Gloss, *Piece}
_REFERENCE = re.compile(r"<(\w+)>")


def _one_of(known: Collection[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in known:
            raise ValueError(nearest(name, sorted(known)))
        return name

    return AfterValidator(check)


_Prompt = Annotated[str, _one_of(PROMPTS)]
_ByCard = dict[Annotated[str, _one_of(CARDS)], list[str]]
_ByMeaning = dict[Annotated[str, _one_of(_MEANINGS - {"fix", "name:{nation}"})], list[str]]
_ByLabel = dict[Annotated[str, _one_of(_LABELS)], list[str]]


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)
    _path: Path = PrivateAttr()
    parts: Lists = {}

    @property
    def path(self) -> Path:
        return self._path

    def lists(self) -> Iterator[tuple[str, list[str]]]:
        """Each list, with where it is."""
        tables = {name: table for name, table in self if name != "at"}
        tables |= {f"at.{prompt}": table for prompt, table in getattr(self, "at", {}).items()}
        for section, table in tables.items():
            yield from ((f"{section}.{name}", texts) for name, texts in table.items())


class PhraseFile(_File):
    words: dict[Annotated[str, _one_of((*WORD_LISTS, *FORMER_LISTS))], list[str]] = {}
    cards: _ByCard = {}
    nicknames: _ByCard = {}
    suits: _ByCard = {}
    nations: dict[Annotated[str, _one_of(NATIONS)], list[str]] = {}
    factions: dict[Annotated[str, _one_of(FACTIONS)], list[str]] = {}
    counts: dict[Annotated[str, _one_of(("reputation", "capture", "cards"))], list[str]] = {}
    numbers: dict[Annotated[str, _one_of([*map(str, range(100))])], list[str]] = {}
    pronouns: dict[Annotated[str, _one_of((*Pronoun, "nobody"))], list[str]] = {}
    phrases: _ByMeaning = {}
    named: _ByMeaning = {}
    at: dict[_Prompt, _ByMeaning] = {}


class ExampleFile(_File):
    keys: dict[Annotated[str, _one_of({*_LABELS, *Cue})], list[str]] = {}
    examples: _ByLabel = {}
    named: _ByLabel = {}
    at: dict[_Prompt, _ByLabel] = {}


File = TypeVar("File", bound=_File)


def read(model: type[File], path: Path, parts: Collection[str] = ()) -> File:
    """`parts` are those that an earlier file defined."""
    try:
        file = model.model_validate(read_toml(path))
    except ValidationError as error:
        raise _explained(error.errors()[0], model, path) from None
    file._path = path
    order = list(dict.fromkeys([*parts, *file.parts]))
    for where, texts in file.lists():
        section, _, name = where.partition(".")
        # A part may use only the parts above it, which rules out loops.
        usable = order[: order.index(name)] if section == "parts" else order
        for text in texts:
            if missing := [one for one in _REFERENCE.findall(text) if one not in usable]:
                cause = f"{text!r:.80} in {where} uses <{missing[0]}>"
                raise BadInput(path, cause, "Define it above, in [parts].")
            for slot in SLOTS if model is PhraseFile and section != "parts" else ():
                if (slot in where) != (slot in text):
                    cause = f"{text!r:.80} in {where} does not fit its meaning"
                    remedy = f"Put {slot} in both the meaning and the phrase, or in neither."
                    raise BadInput(path, cause, remedy)
    return file


def _explained(error: Any, model: type[_File], path: Path) -> BadInput:
    *above, name = (one for one in error["loc"] if isinstance(one, str) and one != "[key]")
    where = ".".join([*above, name])
    match error["type"]:
        case "extra_forbidden":
            meant = nearest(name, list(model.model_fields))
            return BadInput(path, f"there is no {name!r:.60} section", f"Did you mean {meant}?")
        case "value_error":
            cause = f"there is no {name!r:.60} in [{'.'.join(above)}]"
            return BadInput(path, cause, f"Did you mean {error['ctx']['error']}?")
        case "dict_type":
            return BadInput(path, f"{where} is not a section", f"Start it with the line [{where}].")
    remedy = f'Write it as {name} = ["one way", "another"].'
    return BadInput(path, f"{where} is not a list of phrases", remedy)
