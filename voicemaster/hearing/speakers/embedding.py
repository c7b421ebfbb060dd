"""A voice as numbers, and how likely it is that two of them are one person's."""

import math
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

SIZE = 64
CALIBRATION = Path(__file__).with_name("calibration.toml")
_USUAL = 3  # the usual voice, which is the origin, counts as this many in a table's mean


@dataclass(frozen=True)
class Embedding:
    """The voice of one utterance, or the mean of several. It holds no words."""

    vector: tuple[float, ...] = field(repr=False)
    seconds: float  # of speech

    def merged(self, other: "Embedding") -> "Embedding":
        share = other.seconds / (self.seconds + other.seconds)
        vector = tuple(a + share * (b - a) for a, b in zip(self.vector, other.vector, strict=True))
        return Embedding(vector, self.seconds + other.seconds)


class Background:
    """What a table's voices share, such as the microphone. It says nothing of who spoke."""

    def __init__(self, known: Collection[Embedding]) -> None:
        vectors = dict.fromkeys(one.vector for one in known)
        self._count = len(vectors)
        self._mean = [sum(each) / (self._count + _USUAL) for each in zip(*vectors, strict=True)]

    def log_ratio(self, heard: Embedding, known: Embedding) -> float:
        """How much likelier `heard` is from the person of `known` than from a stranger."""
        weights = _calibration()
        return sum(weights[name] * term for name, term in self.terms(heard, known).items())

    def terms(self, heard: Embedding, known: Embedding) -> dict[str, float]:
        """What the calibration weighs. The less speech there is, the less a cosine says."""
        a, b = (math.dist(one.vector, self._mean) for one in (heard, known))
        cosine = (a**2 + b**2 - math.dist(heard.vector, known.vector) ** 2) / (2 * a * b + 1e-9)
        little_heard, little_known = (1 / math.sqrt(one.seconds) for one in (heard, known))
        return {
            "constant": 1.0,
            "little_heard": little_heard,
            "little_known": little_known,
            "few_voices": 1 / self._count,
            "cosine": cosine,
            "cosine_little_heard": cosine * little_heard,
            "cosine_little_known": cosine * little_known,
        }


@cache
def _calibration() -> dict[str, float]:
    return tomllib.loads(CALIBRATION.read_text(encoding="utf-8"))
