"""Expands a template into the ways to say it. hassil is slow to import, so it waits till then."""

import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from voicemaster.system.errors import BadInput
from voicemaster.understanding.phrase_file import Lists

MAX_WAYS = 5000  # that one template may expand to
_SYNTAX = re.compile(r"[][()<>{}|\\]")


class Expander:
    def __init__(self, parts: Lists, file: Path) -> None:
        self._rules = {name: _parse("|".join(ways), file) for name, ways in parts.items() if ways}

    def ways(self, template: str, file: Path) -> list[str]:
        found = self._sample(template, file) if _SYNTAX.search(template) else [template]
        if len(found) > MAX_WAYS:
            cause = f"{template!r:.80} can be said in more than {MAX_WAYS} ways"
            raise BadInput(file, cause, "Give it fewer choices.")
        ways = dict.fromkeys(" ".join(way.lower().replace("’", "'").split()) for way in found)
        if worded := [way for way in ways if re.search(r"\w", way)]:
            return worded
        raise _malformed(template, file)

    def all(self, templates: Iterable[str], file: Path) -> list[str]:
        return [way for template in templates for way in self.ways(template, file)]

    def _sample(self, template: str, file: Path) -> list[str]:
        from hassil import sample_expression
        from hassil.errors import HassilError

        sampled = sample_expression(_parse(template, file).expression, None, self._rules)
        try:
            return list(islice(sampled, MAX_WAYS + 1))
        except HassilError:
            raise _malformed(template, file) from None


def _parse(template: str, file: Path) -> Any:
    from hassil import parse_sentence

    try:
        return parse_sentence(f"({template})")
    except Exception:  # its parser has several kinds of error, and assertions
        raise _malformed(template, file) from None


def _malformed(template: str, file: Path) -> BadInput:
    remedy = "Write words, [optional words], (either|or) and <part>, and close each."
    return BadInput(file, f"{template!r:.80} is not a well-formed phrase", remedy)
