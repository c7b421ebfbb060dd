"""The one tokeniser: words compare equal whatever their case, accents or punctuation."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Generic, TypeVar

Words = tuple[str, ...]
Value = TypeVar("Value")

QUESTION_MARK = re.compile("[?¿‽⁇⁈⁉؟？❓❔]")
WORD = re.compile(r"[^\W_\u02bc](?:[^\W_\u02bc]|[\u0300-\u036f])*")
_ACCENT = re.compile("[\u0300-\u036f]")
_JOINT = re.compile("['’-]")


@lru_cache(maxsize=8192)
def _fold_word(word: str) -> str:
    return fold(word)


def fold(text: str) -> str:
    text = text.casefold()
    if text.isascii():
        return text
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text)).replace("œ", "oe")


def split(text: str) -> Words:
    return tuple(map(_fold_word, WORD.findall(text)))


def key(text: str) -> str:
    """Spaces are left out, so that "its" is "it's" and "counterspy" is "counter spy"."""
    return "".join(split(text))


class Gazetteer(Generic[Value]):
    """Short expressions that each stand for something, to be looked for among words."""

    def __init__(self, entries: Iterable[tuple[str, Value]]) -> None:
        self._values: dict[Words, list[Value]] = {}
        for text, value in entries:
            # People type "isnt" for "isn't".
            for words in {split(text), split(_JOINT.sub("", text))} - {()}:
                for length in range(1, len(words)):
                    self._values.setdefault(words[:length], [])
                self._values.setdefault(words, []).append(value)

    def __contains__(self, words: Words) -> bool:
        return bool(self._values.get(words))

    def at(self, words: Words, start: int) -> Iterator[tuple[int, Value]]:
        """Where each one that begins there ends, shortest first."""
        for end in range(start + 1, len(words) + 1):
            if (values := self._values.get(words[start:end])) is None:
                return
            for value in values:
                yield end, value

    def opening(self, words: Words) -> int:
        """How many words the longest one at the start takes; 0 if there is none."""
        return max((end for end, _ in self.at(words, 0)), default=0)

    def closing(self, words: Words) -> int:
        return next((len(words) - at for at in range(len(words)) if words[at:] in self), 0)
