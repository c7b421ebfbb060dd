"""The voices that she knows: whose they are, and how she comes to know them."""

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from voicemaster.hearing.speakers.embedding import Embedding, log_ratio
from voicemaster.hearing.speakers.match import Match
from voicemaster.rules.cards import NATIONS, Nation

ENOUGH = 1.5  # seconds of speech, for an answer at the roll call
ROLL_CALL = 4.0  # what such an answer is worth, in calls, and the most support that a print has
FADING = 0.6  # of a print's support, each time that another voice makes its nation's call
PRINTS = 3  # kept for a nation
MEMORY = 12.0  # seconds of speech that a print counts as, so that it follows a tiring voice
ALIKE = 6.0  # a log ratio
_BOUND = 30.0


@dataclass(frozen=True)
class Print:
    """One voice that has spoken for a nation."""

    embedding: Embedding
    support: float  # about how many of the latest calls it made

    @property
    def weight(self) -> float:
        return self.support**4


@dataclass(frozen=True)
class Voices:
    """Immutable: each change returns a new value."""

    # The best supported print of a nation comes first.
    prints: Mapping[Nation, tuple[Print, ...]] = field(default_factory=dict, repr=False)

    def __bool__(self) -> bool:
        return bool(self.prints)

    @property
    def known(self) -> tuple[Nation, ...]:
        return tuple(nation for nation in NATIONS if nation in self.prints)

    def enrol(self, nations: Iterable[Nation], answer: Embedding) -> "Voices":
        """An answer at the roll call replaces all that she knew of those nations."""
        return Voices({**self.prints, **dict.fromkeys(nations, (Print(answer, ROLL_CALL),))})

    def learn(self, nation: Nation, call: Embedding) -> "Voices":
        """A call stood. In another voice it starts a print of its own, and spoils none."""
        own = self.prints.get(nation, ())
        same = max(own, key=lambda one: log_ratio(call, one.embedding), default=None)
        if same and log_ratio(call, same.embedding) > 0:
            merged = same.embedding.merged(call)
            merged = replace(merged, seconds=min(MEMORY, merged.seconds))
            learned = Print(merged, min(ROLL_CALL, same.support + 1))
        else:
            same, learned = None, Print(call, 1.0)
        faded = [replace(one, support=one.support * FADING) for one in own if one is not same]
        prints = sorted([learned, *faded], key=lambda one: -one.support)
        return Voices({**self.prints, nation: tuple(prints[:PRINTS])})

    def swap(self, one: Nation, other: Nation) -> "Voices":
        """Their people have changed chairs."""
        moved = {one: other, other: one}
        return Voices({moved.get(nation, nation): own for nation, own in self.prints.items()})

    def forget(self, *nations: Nation) -> "Voices":
        """To forget everybody, start again from `Voices()`."""
        return Voices({nation: own for nation, own in self.prints.items() if nation not in nations})

    def match(self, heard: Embedding | None) -> Match:
        if heard is None:
            return Match()
        ratios, doubts = {}, {}
        for nation, own in self.prints.items():
            total = sum(one.weight for one in own)
            each = (max(-_BOUND, min(_BOUND, log_ratio(heard, one.embedding))) for one in own)
            mixed = sum(one.weight * math.exp(ratio) for one, ratio in zip(own, each, strict=True))
            ratios[nation], doubts[nation] = math.log(mixed / total), 0.4 / (0.4 + total)
        return Match(ratios, doubts, frozenset(map(frozenset, self.too_alike)))

    @cached_property
    def too_alike(self) -> tuple[tuple[Nation, Nation], ...]:
        """Pairs that she cannot tell apart, which includes one person who holds both."""
        first = {nation: own[0].embedding for nation, own in self.prints.items()}
        pairs = itertools.combinations(self.known, 2)
        return tuple((a, b) for a, b in pairs if log_ratio(first[a], first[b]) > ALIKE)
