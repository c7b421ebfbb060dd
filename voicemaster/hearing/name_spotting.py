"""Finds her name, and the command after it, in talk that goes on around them."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from voicemaster.language.context import Context
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.understand import is_phrase
from voicemaster.understanding.words import split

LONGEST = 10  # words in a command
PROOF = 3  # words after a command, which show that it is over though the talk is not


class Spotted(Enum):
    NOTHING = auto()
    NAME = auto()  # a command may be under way
    COMMAND = auto()


def spot(phrases: Phrasebook, so_far: str, context: Context) -> Spotted:
    """What unfinished talk holds for her."""
    words = so_far.split()
    for name, end in calls(phrases, words, context):
        if end > name + 1 and len(words) >= end + PROOF:
            return Spotted.COMMAND
        if len(words) <= name + LONGEST:
            return Spotted.NAME
    return Spotted.NOTHING


def calls(phrases: Phrasebook, words: Sequence[str], context: Context) -> Iterator[tuple[int, int]]:
    """Where her name is, and where the longest phrase after it ends, or else the name itself."""
    names = [at for at, word in enumerate(words) if split(word) in phrases.words["name"]]
    for name, limit in zip(names, [*names[1:], len(words)], strict=False):
        ends = range(min(limit, name + 1 + LONGEST), name + 1, -1)
        said = (n for n in ends if is_phrase(phrases, " ".join(words[name + 1 : n]), context))
        yield name, next(said, name + 1)
