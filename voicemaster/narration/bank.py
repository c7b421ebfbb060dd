"""Loads and checks all that she can say in one language."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from voicemaster.language import folders
from voicemaster.narration import templates
from voicemaster.narration.nouns import Nouns, load_nouns
from voicemaster.rules.cards import Nation
from voicemaster.system.errors import BadInput
from voicemaster.system.files import nearest, read_toml

POOLS = ("say", "known", "first", "learning", "warm", "cold", "once", "brief", "computer")
RETIRED = ("ask.unseal",)  # she no longer says these, but a user's folder may hold them
_FALLBACK = "en"
_SAY = "say/*.toml"
_REMEDY = "Correct it; docs/lines.md has the format."

Pools = dict[str, tuple[str, ...]]


class Spec(NamedTuple):
    variables: frozenset[str]
    essential: bool


class Bank(NamedTuple):
    specs: Mapping[str, Spec]
    pools: Mapping[str, Pools]
    nouns: Nouns
    borrowed: frozenset[str]  # the lines that this language lacks

    def text(self, line_id: str, names: Mapping[Nation, str] | None = None, **facts: Any) -> str:
        """A line's plain first variant, for labels."""
        return templates.render(self.pools[line_id]["say"][0], facts, self.nouns, names)


def load_bank(language: str, own: Path | None = None) -> Bank:
    """A line in the user's `own` folder replaces the built-in one with that id.

    A translation made for an earlier release borrows what it lacks from English.
    """
    root = folders.root()
    specs: dict[str, Spec] = {}
    for path in sorted(root.glob("catalogue/*.toml")):
        specs |= _catalogue(path)
    words = [root / one / "words.toml" for one in dict.fromkeys((_FALLBACK, language))]
    nouns = load_nouns([*words, *folders.users(language, own, "words.toml")])
    pools: dict[str, Pools] = {}
    for path in folders.built_in(language, _SAY) + folders.users(language, own, _SAY):
        for line_id, entry in _entries(read_toml(path)):
            if line_id not in RETIRED:
                pools[line_id] = _checked(path, line_id, entry, specs, nouns)
    borrowed = frozenset(specs.keys() - pools.keys())
    if borrowed and language == _FALLBACK:
        cause = f"has no line {min(borrowed)} ({len(borrowed)} missing in all)"
        raise BadInput(root / language / "say", cause, "Add it, or restore the folder.")
    if borrowed:
        pools = {**load_bank(_FALLBACK).pools, **pools}
    return Bank(specs, pools, nouns, borrowed)


def _catalogue(path: Path) -> dict[str, Spec]:
    specs = {}
    for line_id, entry in _entries(read_toml(path)):
        names = frozenset(str(entry).lstrip("!").split())
        if not names <= templates.KINDS.keys():
            raise BadInput(path, f"{line_id} names an unknown variable", "Restore the file.")
        specs[line_id] = Spec(names, str(entry).startswith("!"))
    return specs


def _entries(document: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for section, entries in document.items():
        if isinstance(entries, dict):
            yield from ((f"{section}.{name}", entry) for name, entry in entries.items())
        else:
            yield section, entries


def _checked(path: Path, line_id: str, entry: Any, specs: dict[str, Spec], nouns: Nouns) -> Pools:
    if line_id not in specs:
        guess = nearest(line_id, list(specs))
        raise BadInput(path, f"there is no line {line_id}", f"Did you mean {guess}?")
    entry = entry if isinstance(entry, dict) else {"say": entry}
    if "say" not in entry or not entry.keys() <= set(POOLS):
        cause = f"{line_id} needs `say`, and may also have {', '.join(POOLS[1:])}"
        raise BadInput(path, cause, _REMEDY)
    pools = {}
    for name, value in entry.items():
        variants = value if isinstance(value, list) else [value]
        if not variants or not all(isinstance(variant, str) for variant in variants):
            raise BadInput(path, f"{line_id} must be a sentence or a list of sentences", _REMEDY)
        for variant in variants:
            if flaw := templates.flaw(variant, specs[line_id].variables, nouns):
                raise BadInput(path, f"{line_id} {flaw}", _REMEDY)
        pools[name] = tuple(" ".join(variant.split("\n")).strip() for variant in variants)
    return pools
