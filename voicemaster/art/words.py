"""The printed words: page.toml and kit.toml in lines/, with the user's own laid over them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from voicemaster.language import folders
from voicemaster.rules.cards import Card
from voicemaster.rules.state import Rules
from voicemaster.system.errors import BadInput
from voicemaster.system.files import nearest, read_toml

MAX_LENGTH = 600  # characters in one entry
VARIABLE = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class Words:
    """Entries by dotted key."""

    language: str
    entries: Mapping[str, str]

    def __call__(self, key: str, **facts: object) -> str:
        return VARIABLE.sub(lambda match: str(facts[match[1]]), self.entries[key])

    def count(self, thing: str, n: int) -> str:
        """As in "3 Weapons". A language may give any number a form of its own."""
        key = f"count.{thing}.{n}"
        return self(key if key in self.entries else f"count.{thing}.other", n=n)

    def figures(self, rules: Rules) -> dict[str, object]:
        """The variables that follow the rule settings."""
        return {
            "weapons": self.count(Card.WEAPONS, rules.weapons_to_win),
            "files": self.count(Card.FILES, rules.files_to_win),
            "reputation": rules.reputation,
            "max_reputation": rules.max_reputation,
            "capture_points": self.count("capture", rules.capture_points),
            "ultimatum": rules.ultimatum_turn,
        }


@folders.forgiving
def load_words(language: str, own: Path | None, *files: str) -> Words:
    entries: dict[str, str] = {}
    for file in files:
        built_in = dict(_flatten(read_toml(folders.root() / language / file)))
        entries |= built_in
        for path in folders.users(language, own, file):
            for key, text in _flatten(read_toml(path)):
                _check(path, key, text, built_in)
                entries[key] = text
    return Words(language, entries)


def _flatten(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    tables = [("", table)]
    for prefix, inner in tables:
        for name, value in inner.items():
            if isinstance(value, dict):
                tables.append((f"{prefix}{name}.", value))
            else:
                yield prefix + name, value


def _check(path: Path, key: str, text: object, built_in: Mapping[str, str]) -> None:
    if key not in built_in:
        remedy = f"Did you mean {nearest(key, list(built_in))}?"
        raise BadInput(path, f"there is no entry {key:.60}", remedy)
    if not isinstance(text, str) or not text.strip():
        raise BadInput(path, f"{key} is not text", "Give it some words, in straight quotes.")
    if len(text) > MAX_LENGTH:
        raise BadInput(path, f"{key} is over {MAX_LENGTH} characters long", "Shorten it.")
    known = VARIABLE.findall(built_in[key])
    for name in VARIABLE.findall(text):
        if name not in known:
            choices = ", ".join(f"{{{each}}}" for each in known)
            remedy = f"It may use {choices}." if known else "It takes none: remove the braces."
            raise BadInput(path, f"{key} has no variable {{{name:.60}}}", remedy)
