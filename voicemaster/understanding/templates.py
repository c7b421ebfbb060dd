"""Expands a template into the ways to say it. hassil is slow to import, so it waits till then."""

import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from voicemaster.system.errors import BadInput

MAX_WAYS = 5000  # that one phrase may expand to
_SYNTAX = re.compile(r"[][()<>{}|\\]")


class Expander:
    def __init__(self, parts: dict[str, list[str]], file: Path) -> None:
        self._rules = {name: _parse("|".join(ways), file) for name, ways in parts.items() if ways}
        self._parsed: dict[str, Any] = {}

    def ways(self, template: str, file: Path) -> list[str]:
        found = self._expand(template, file) if _SYNTAX.search(template) else [template]
        if len(found) > MAX_WAYS:
            cause = f"{template!r:.80} can be said in more than {MAX_WAYS} ways"
            raise BadInput(file, cause, "Give it fewer choices.")
        if worded := [way for way in dict.fromkeys(map(_tidy, found)) if re.search(r"\w", way)]:
            return worded
        raise malformed(template, file)

    def all(self, templates: Iterable[str], file: Path) -> list[str]:
        return [way for template in templates for way in self.ways(template, file)]

    def draw(self, template: str, file: Path, chance: Random) -> str:
        """One way at random, with its {slots} left in."""
        if template not in self._parsed:
            plain = not _SYNTAX.search(template)
            self._parsed[template] = None if plain else _parse(template, file).expression
        try:
            tree = self._parsed[template]
            return _tidy(self._draw(tree, chance) if tree else template)
        except KeyError:  # an empty part
            raise malformed(template, file) from None

    def _draw(self, node: Any, chance: Random) -> str:
        match type(node).__name__:
            case "TextChunk":
                return str(node.text)
            case "Alternative":
                return self._draw(chance.choice(node.items), chance)
            case "RuleReference":
                return self._draw(self._rules[node.rule_name].expression, chance)
            case "ListReference":
                return f"{{{node.list_name}}}"
        return "".join([self._draw(item, chance) for item in node.items])

    def _expand(self, template: str, file: Path) -> list[str]:
        from hassil import sample_expression
        from hassil.errors import HassilError

        sampled = sample_expression(_parse(template, file).expression, None, self._rules)
        try:
            return list(islice(sampled, MAX_WAYS + 1))
        except HassilError:
            raise malformed(template, file) from None


def _tidy(way: str) -> str:
    return " ".join(way.lower().replace("’", "'").split())


def _parse(template: str, file: Path) -> Any:
    from hassil import parse_sentence

    try:
        return parse_sentence(f"({template})")
    except Exception:  # its parser has several kinds of error, and assertions
        raise malformed(template, file) from None


def malformed(template: str, file: Path) -> BadInput:
    remedy = "Write words, [optional words], (either|or) and <part>, and close each."
    return BadInput(file, f"{template!r:.80} is not a well-formed phrase", remedy)
