"""Reads a phrases.toml, and finds the mistakes that show without expanding it."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from voicemaster.language.context import ANSWERS
from voicemaster.language.meanings import MEANINGS, Reply
from voicemaster.rules.cards import CARDS, FACTIONS, NATIONS
from voicemaster.rules.moves import Move
from voicemaster.system.errors import BadInput
from voicemaster.system.files import nearest, read_toml

# The lists under [words]; lines/en/phrases.toml says what each is for.
WORD_LISTS = (
    *("name", "before", "after", "polite", "objections", "negations", "late_negations", "asides"),
    *("question_openers", "question_signs", "hedges", "suppositions", "guesses", "shared"),
    *("pleas", "retractions", "starters", "forbidding", "turns", "about_her", "quoting"),
    *("unfinished", "running_on", "beginnings", "dictionaries"),
    *("same_endings", "near_openings"),
    "talk",  # unread, but users' own files may have it
)
SLOTS: dict[str, tuple[str, ...]] = {"{card}": CARDS, "{nation}": NATIONS, "{faction}": FACTIONS}
# The sections that name things, and what each may name.
NAMES: dict[str, tuple[str, ...]] = {
    "cards": CARDS,
    "nicknames": CARDS,
    "nations": NATIONS,
    "factions": FACTIONS,
    "counts": ("reputation", "capture", "cards"),
    "numbers": tuple(map(str, range(25))),
}
SLOTTED = (
    *("card:{card}", "denounce:{card}", "score:{nation}", "faction:{faction}"),
    *("chair:{nation}:computer", "chair:{nation}:person"),
)
_REFERENCE = re.compile(r"<(\w+)>")

Lists = dict[str, list[str]]


@dataclass(frozen=True)
class Templates:
    """Ways to say one meaning."""

    file: Path
    meaning: str  # may hold one of SLOTS
    texts: list[str]
    named: bool = False  # spoken, they count only after her name
    prompt: str | None = None  # the only prompt at which they count

    def filled(self) -> Iterator[tuple[str, list[str]]]:
        """Each meaning that this stands for, with a part in place of the slot."""
        slot = next((slot for slot in SLOTS if slot in self.meaning), None)
        if slot is None:
            yield self.meaning, self.texts
            return
        for value in SLOTS[slot]:
            texts = [text.replace(slot, f"<:{value}>") for text in self.texts]
            yield self.meaning.replace(slot, value), texts


@dataclass
class PhraseFile:
    """The built-in file, with the user's own added to it."""

    files: list[Path] = field(default_factory=list)
    words: Lists = field(default_factory=dict)
    parts: Lists = field(default_factory=dict)
    names: dict[str, Lists] = field(default_factory=lambda: {section: {} for section in NAMES})
    templates: list[Templates] = field(default_factory=list)

    def add(self, path: Path) -> None:
        self.files.append(path)
        data = read_toml(path)
        check_keys(path, "", data, ("words", "parts", *NAMES, "phrases", "named", "at"))
        add_parts(path, data, self.parts)
        for section, keys in {"words": WORD_LISTS, **NAMES}.items():
            into = self.names.get(section, self.words)
            for name, texts in lists(path, section, data.get(section, {}), keys, self.parts):
                _check_slots(path, f"{section}.{name}", texts)
                into.setdefault(name, []).extend(texts)
        check_keys(path, "at", data.get("at", {}), ANSWERS)
        for section, table, prompt in (
            ("phrases", data.get("phrases", {}), None),
            ("named", data.get("named", {}), None),
            *((f"at.{prompt}", table, prompt) for prompt, table in data.get("at", {}).items()),
        ):
            for meaning, texts in lists(
                path, section, table, {*map(str, MEANINGS), *SLOTTED}, self.parts
            ):
                _check_slots(path, f"{section}.{meaning}", texts)
                self.templates.append(Templates(path, meaning, texts, section == "named", prompt))

    def check_complete(self, path: Path) -> None:
        """Only what a game cannot do without, so that a language outlives its release."""
        said = {meaning for one in self.templates for meaning, texts in one.filled() if texts}
        missing = [f"cards.{card}" for card in CARDS if not self.names["cards"].get(card)]
        missing += [] if self.words.get("name") else ["words.name"]
        missing += [
            f"phrases.{meaning}" for meaning in sorted({*Move, *Reply} - {Reply.FOLLOW, *said})
        ]
        if missing:
            raise BadInput(path, f"has no {missing[0]}", "Add it, or restore the original file.")


def add_parts(path: Path, data: dict[str, Any], parts: Lists) -> None:
    """A part may use only the parts above it, which rules out loops."""
    for name, texts in lists(path, "parts", data.get("parts", {}), None, parts):
        if name in parts:
            _check_parts(path, f"parts.{name}", texts, list(parts)[: list(parts).index(name)])
        parts[name] = parts.get(name, []) + texts


def lists(
    path: Path, section: str, table: Any, keys: Collection[str] | None, parts: Collection[str]
) -> Iterator[tuple[str, list[str]]]:
    check_keys(path, section, table, keys)
    for name, texts in table.items():
        if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
            remedy = f'Write it as {name} = ["one way", "another"].'
            raise BadInput(path, f"{section}.{name} is not a list of phrases", remedy)
        _check_parts(path, f"{section}.{name}", texts, parts)
        yield name, texts


def check_keys(path: Path, section: str, table: Any, known: Collection[str] | None) -> None:
    if not isinstance(table, dict):
        raise BadInput(path, f"{section} is not a section", f"Start it with the line [{section}].")
    for name in table:
        if known is not None and name not in known:
            cause = f"there is no {name!r:.60}" + (f" in [{section}]" if section else " section")
            raise BadInput(path, cause, f"Did you mean {nearest(name, sorted(known))}?")


def _check_parts(path: Path, where: str, texts: list[str], parts: Collection[str]) -> None:
    for text in texts:
        for name in _REFERENCE.findall(text):
            if name not in parts:
                cause = f"{text!r:.80} in {where} uses <{name}>"
                raise BadInput(path, cause, "Define it above, in [parts].")


def _check_slots(path: Path, where: str, texts: list[str]) -> None:
    for text in texts:
        for slot in SLOTS:
            if (slot in where) != (slot in text):
                remedy = f"Put {slot} in both the meaning and the phrase, or in neither."
                raise BadInput(path, f"{text!r:.80} in {where} does not fit its meaning", remedy)
