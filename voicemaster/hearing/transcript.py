"""What was heard of one stretch of speech: its likeliest words, and whose voice it may be."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from voicemaster.hearing.segmenter import Segment
from voicemaster.hearing.speakers import Embedding, Match


class Word(NamedTuple):
    text: str
    start: float  # seconds
    end: float


class Hypothesis(NamedTuple):
    words: tuple[Word, ...]
    score: float  # a log-likelihood: only differences within a transcript mean anything
    prior: float = 0  # the part of the score that comes from the grammar, not from the sound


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
