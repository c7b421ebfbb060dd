"""What the classifier sees of a clause. Fitting and predicting share it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

from voicemaster.understanding.lexicon import CARD, FACTION, Token

# How much each type of feature counts, beside a word.
LETTERS = 0.4  # a run of 3 to 5 letters
PAIR = 0.8  # two words in a row
NEAR = 0.4  # two words in either order, with up to three between
KEY = 2.0  # any key word of one label: they share what is learned


def features(tokens: Sequence[Token]) -> dict[int, float]:
    """Each is known by a checksum."""
    words = [token.word for token in tokens]
    found: dict[int, float] = {}
    for at, token in enumerate(tokens):
        found.update(_letters(token.word))
        for other in words[at + 1 : at + 5]:
            found[code(f"{min(token.word, other)}+{max(token.word, other)}")] = NEAR
        found.update((code(one), KEY) for one in token.marks if one[0] == "@" or one == "suits")
    for stream in (words, _particular(tokens)):
        found.update((code(word), 1.0) for word in stream)
        found.update((code(f"{one} {two}"), PAIR) for one, two in pairwise(("^", *stream, "$")))
    return found


def fingerprint(tokens: Sequence[Token]) -> int:
    return code("".join(_particular(tokens)))


def code(text: str) -> int:
    return crc32(text.encode())


def _particular(tokens: Sequence[Token]) -> list[str]:
    return [f"#{one.value}" if one.word in (CARD, FACTION) else one.word for one in tokens]


@lru_cache(maxsize=4096)
def _letters(word: str) -> dict[int, float]:
    padded = "" if word.startswith("#") else f"<{word}>"
    runs = (padded[at : at + n] for n in (3, 4, 5) for at in range(len(padded) - n + 1))
    return {code(f"~{run}"): LETTERS for run in runs}
