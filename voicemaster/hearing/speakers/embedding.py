"""A voice as numbers, and how likely it is that two of them are one person's."""

import math
from dataclasses import dataclass, field

Vector = tuple[float, ...]

SIZE = 256
_BETWEEN, _STEADY, _BRIEF = 0.16, 0.03, 0.14  # variances, summed over the dimensions
_SHARPNESS = 28.0


@dataclass(frozen=True)
class Embedding:
    """The voice of one utterance, or the mean of several. No sound can be made from it."""

    vector: Vector = field(repr=False)
    seconds: float  # of speech

    def merged(self, other: "Embedding") -> "Embedding":
        share = other.seconds / (self.seconds + other.seconds)
        vector = tuple(a + share * (b - a) for a, b in zip(self.vector, other.vector, strict=True))
        return Embedding(vector, self.seconds + other.seconds)


def log_ratio(heard: Embedding, known: Embedding) -> float:
    """How much likelier `heard` is from the person of `known` than from a stranger."""
    same = 2 * _STEADY + _BRIEF / math.sqrt(heard.seconds) + _BRIEF / known.seconds
    distance = math.dist(heard.vector, known.vector) ** 2
    return _SHARPNESS * (same + _BETWEEN / 2 - distance)
