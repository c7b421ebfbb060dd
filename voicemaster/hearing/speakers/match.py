"""One utterance, compared with the voices that she knows."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from voicemaster.rules.cards import NATIONS, Nation

SURE = 0.9  # the probability at which she acts on "I" and "we"
VISITOR = 0.15  # how often a stranger speaks, beside one of the four
CHANGED = 0.02  # how often a player sounds like a stranger: a cold, a whisper, another seat
SURELY_NONE = -2.5  # a log ratio


@dataclass(frozen=True)
class Match:
    """With no arguments it is neutral, as for typed text or a table of unknown voices."""

    # For each known nation, the log-likelihood ratio of its voice against a stranger's.
    ratios: Mapping[Nation, float] = field(default_factory=dict)
    # For each known nation, the chance that the voice she has for it is somebody else's.
    doubts: Mapping[Nation, float] = field(default_factory=dict)
    alike: frozenset[frozenset[Nation]] = frozenset()  # pairs that she does not try to tell apart

    def evidence(self, *nations: Nation) -> float:
        """The log-likelihood ratio that one of these nations spoke, against anybody else.

        It is 0 if she does not know one of their voices. A voice too like theirs counts as theirs.
        """
        theirs = self._with_alike(nations)
        others = [nation for nation in NATIONS if nation not in theirs]
        if not nations or not others or any(nation not in self.ratios for nation in nations):
            return 0.0
        rest = (sum(map(self._likelihood, others)) + VISITOR) / (len(others) + VISITOR)
        own = sum(map(self._likelihood, theirs)) / len(theirs)
        doubt = sum(self.doubts.get(nation, 0.0) for nation in nations) / len(nations)
        return math.log((1 - doubt) * own / rest + doubt)

    @property
    def likeliest(self) -> Nation | None:
        """The nation whose voice it is most like, or None if it is surely none of theirs."""
        best = max(self.ratios, key=self.ratios.__getitem__, default=None)
        return best if best and self.ratios[best] > SURELY_NONE else None

    @property
    def sure(self) -> frozenset[Nation]:
        """The nations of the voice, if she is sure of it. One voice may hold several."""
        if (best := self.likeliest) is None:
            return frozenset()
        theirs = self._with_alike([best])
        total = sum(map(self._likelihood, NATIONS)) + VISITOR
        share = sum(self._likelihood(one) * (1 - self.doubts.get(one, 0.0)) for one in theirs)
        return theirs if share / total >= SURE else frozenset()

    def _likelihood(self, nation: Nation) -> float:
        return (1 - CHANGED) * math.exp(self.ratios.get(nation, 0.0)) + CHANGED

    def _with_alike(self, nations: Collection[Nation]) -> frozenset[Nation]:
        return frozenset(nations).union(*(pair for pair in self.alike if pair & set(nations)))
