"""The stretches of each hypothesis that one player may have said, each with its parse.

A hypothesis may hold other people's words too. So it is also read without its soft ends, from the
wake word on, and on either side of a pause that was bridged.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from voicemaster.hearing.transcript import Hypothesis, Transcript, Word
from voicemaster.language.context import Context
from voicemaster.language.meanings import Meaning
from voicemaster.understanding.address import is_wake_word
from voicemaster.understanding.parse import Parse
from voicemaster.understanding.parser import is_phrase, parse
from voicemaster.understanding.phrases import Phrasebook

COMMA = 0.2  # seconds between two words
FREE = 3  # hypotheses in which any stretch counts; in the others only a set phrase does

_is_phrase = lru_cache(maxsize=256)(is_phrase)


class Excerpt(NamedTuple):
    parse: Parse
    chances: dict[Meaning, float]  # that its words begin with each step
    hypothesis: Hypothesis
    first: int
    last: int

    @property
    def words(self) -> tuple[Word, ...]:
        return self.hypothesis.words[self.first : self.last]

    @property
    def left_out(self) -> int:
        return len(self.hypothesis.words) - len(self.words)

    def chance(self, step: Meaning) -> float:
        return self.chances.get(step, 0)

    def is_phrase(self, step: Meaning) -> bool:
        return any(one.exact and one.steps[0] == step for one in self.parse.candidates[:1])


def excerpts(phrases: Phrasebook, transcript: Transcript, context: Context) -> list[list[Excerpt]]:
    """For each hypothesis. The whole of it comes first."""
    found = []
    for rank, hypothesis in enumerate(transcript.hypotheses):
        own: list[Excerpt] = []
        for first, last in dict.fromkeys(_cuts(phrases, transcript, hypothesis.words, context)):
            text = written(hypothesis.words[first:last])
            if not own or (text and (rank < FREE or _is_phrase(phrases, text, context))):
                own.append(Excerpt(*parsed(phrases, text, context), hypothesis, first, last))
        found.append(own)
    return found


@lru_cache(maxsize=256)
def parsed(phrases: Phrasebook, text: str, context: Context) -> tuple[Parse, dict[Meaning, float]]:
    found, chances = parse(phrases, text, context), dict[Meaning, float]()
    for one in found.candidates:
        chances[one.steps[0]] = chances.get(one.steps[0], 0) + one.chance
    return found, chances


def written(words: Sequence[Word]) -> str:
    """The words, with a comma for each pause."""
    commas = ["," * (after.start - word.end >= COMMA) for word, after in pairwise(words)]
    return " ".join(word.text + comma for word, comma in zip(words, [*commas, ""], strict=False))


def _cuts(
    phrases: Phrasebook, transcript: Transcript, words: Sequence[Word], context: Context
) -> Iterator[tuple[int, int]]:
    segment, end = transcript.segment, len(words)
    yield 0, end
    pause = sum(word.end <= segment.earliest for word in words)
    if not parsed(phrases, written(words[:pause]), context)[0].unfinished:
        yield 0, pause
    yield pause, end
    loud = [*transcript.loud_stretches(words)]
    yield from loud
    for name in (at for at, word in enumerate(words) if is_wake_word(phrases, word.text)):
        if parsed(phrases, written(words[:name][-2:]), context)[0].unfinished:
            continue  # "you can say Genevieve undo"
        yield from ((name, last) for _, last in loud)
        ends = range(min(end, name + 10), name + 1, -1)
        said = (at for at in ends if _is_phrase(phrases, written(words[name + 1 : at]), context))
        yield name, next(said, end)
