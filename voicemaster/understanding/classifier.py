"""Scores a clause against every label, with weights fitted to the examples, the user's too."""

import io
import json
from collections.abc import Sequence
from functools import lru_cache
from zipfile import BadZipFile

import numpy as np

from voicemaster.understanding import weights
from voicemaster.understanding.features import features, fingerprint
from voicemaster.understanding.lexicon import Lexicon, Token
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.tagger import Floats

UNSEEN = 8.0  # the rarity of a feature that no example has: it lowers every score


class Classifier:
    def __init__(self, phrases: Phrasebook, packed: bytes) -> None:
        with np.load(io.BytesIO(packed)) as arrays:
            self._codes, self._rarity = arrays["codes"], arrays["rarity"]
            self._weights, self._biases = arrays["weights"], arrays["biases"]
            notes = json.loads(arrays["notes"].item())
        self._listed: dict[int, list[str]] = dict(notes["listed"])
        self.lexicon = Lexicon(phrases, notes["keys"])
        self.words, self.pairs = frozenset(notes["words"]), frozenset(notes["pairs"])
        self.scores = lru_cache(maxsize=8)(self._scores)  # the taggers mostly find the same clauses

    def _scores(self, tokens: tuple[Token, ...]) -> Floats:
        """In the order of LABELS: about 1 for a label's examples, and -1 for those of others."""
        found = features(tokens)
        codes = np.fromiter(found, np.uint32)
        rows = self._codes.searchsorted(codes) % len(self._codes)
        seen = self._codes[rows] == codes
        values = np.fromiter(found.values(), np.float32) * np.where(
            seen, self._rarity[rows], UNSEEN
        )
        sums: Floats = values[seen] @ self._weights[rows[seen]] / np.linalg.norm(values)
        return sums + self._biases  # type: ignore[no-any-return]

    def listed_under(self, tokens: Sequence[Token]) -> list[str]:
        """The labels under which the user has listed these very words."""
        return self._listed.get(fingerprint(tokens), [])


def load(phrases: Phrasebook) -> Classifier | None:
    """None while it is being fitted, or if that failed, which she has then said."""
    return None if phrases in weights.under_way else _load(phrases)


@lru_cache(maxsize=2)
def _load(phrases: Phrasebook) -> Classifier | None:
    for source in (weights.fetch, weights.refit):
        try:
            return Classifier(phrases, source(phrases))
        except (BadZipFile, EOFError, KeyError, ValueError):
            continue  # a power cut can leave a file empty or cut short
    return None
