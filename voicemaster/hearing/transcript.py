"""What was heard of one stretch of speech: its likeliest words, and whose voice it may be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from voicemaster.hearing.segmenter import Segment
from voicemaster.hearing.speakers import Embedding, Match

SOFT_DB = 4.0  # under the utterance's peak: such a word may be someone else's


class Word(NamedTuple):
    text: str
    start: float  # seconds
    end: float


class Hypothesis(NamedTuple):
    words: tuple[Word, ...]
    score: float  # a log-likelihood: only differences within a transcript mean anything
    prior: float = 0  # the part of the score that comes from the grammar, not from the sound
    second_opinion: float | None = None  # Whisper's log-probability, if it was asked

    def then(self, later: "Hypothesis") -> "Hypothesis":
        first, second = self.second_opinion, later.second_opinion
        opinion = None if first is None or second is None else first + second
        score, prior = self.score + later.score, self.prior + later.prior
        return Hypothesis(self.words + later.words, score, prior, opinion)


@dataclass(frozen=True)
class Transcript:
    segment: Segment
    hypotheses: list[Hypothesis]  # the n-best, likeliest first
    voice: Embedding | None = None
    speakers: Match = field(default_factory=Match)  # a likelihood for each known voice

    @property
    def worded(self) -> bool:
        return any(one.words for one in self.hypotheses[:1])

    def since(self, time: float) -> "Transcript":
        kept = (tuple(w for w in one.words if w.start >= time) for one in self.hypotheses)
        pairs = zip(self.hypotheses, kept, strict=True)
        return replace(self, hypotheses=[one._replace(words=words) for one, words in pairs])

    def loudness(self, word: Word) -> float:
        """Its first moments are left out, since the word before still rings in them."""
        return self.segment.voice(min(word.start + 0.08, word.end - 0.02), word.end)

    def loud_stretches(self, words: Sequence[Word]) -> Iterator[tuple[int, int]]:
        """Where the loudest voice may begin and end among those words."""
        end = len(words)
        loud = [at for at, word in enumerate(words) if self._is_loud(word)] or [0, end]
        # The word beside the loud ones may be its own: "I pass", "capture it".
        lasts = {end, min(end, loud[-1] + 1), min(end, loud[-1] + 2)}
        return product(sorted({0, max(0, loud[0] - 1), loud[0]}), sorted(lasts))

    def is_loud_outside(self, part: Segment) -> bool:
        words = (word for one in self.hypotheses[:1] for word in one.words)
        others = (one for one in words if one.end < part.start or one.start > part.end)
        return any(map(self._is_loud, others))

    def _is_loud(self, word: Word) -> bool:
        return self.loudness(word) >= self.segment.peak - SOFT_DB
