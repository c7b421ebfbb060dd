"""The one scorer: the chance that a step was said, meant for her, and by a voice that may say it.

benchmarks/hearing/fit.py writes its weights.
"""

import math
import tomllib
from functools import cache
from pathlib import Path

import numpy as np

from voicemaster.listening.features import Features

WEIGHTS = Path(__file__).with_name("scorer.toml")


class Scorer:
    """One layer of tanh units for words and sound, times a logistic curve for the voice."""

    def __init__(self, text: str) -> None:
        data = tomllib.loads(text)
        self._names = list(data["features"])
        self._inner = np.array(list(data["features"].values()))
        self._biases, self._outer, self._bias = data["biases"], data["output"], data["bias"]
        self._slope, self._prior = data["voice"]

    def chance(self, features: Features) -> float:
        """However well they were heard, words are no surer of their meaning than if typed."""
        units = np.tanh(
            np.dot([features[name] for name in self._names], self._inner) + self._biases
        )
        return min(features["chance"], _sigmoid(units @ self._outer + self._bias))

    def share_left(self, voice: float) -> float:
        """Of that chance, given the log-likelihood ratio of a voice that may say it.

        The right voice counts for no more than an unknown one, since its owner talks too.
        """
        return _sigmoid(self._slope * min(0, voice) + self._prior) / _sigmoid(self._prior)


@cache
def fitted() -> Scorer:
    return Scorer(WEIGHTS.read_text(encoding="utf-8"))


def _sigmoid(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))
