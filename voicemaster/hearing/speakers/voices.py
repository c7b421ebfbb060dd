"""The voices that she knows: whose they are, and how she comes to know them."""

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from voicemaster.hearing.speakers.embedding import Background, Embedding
from voicemaster.hearing.speakers.match import Match
from voicemaster.rules.cards import NATIONS, Nation

ENOUGH = 1.5  # seconds of speech, for an answer at the roll call
ROLL_CALL = 4.0  # what such an answer is worth, in calls, and the most support that a print has
FADING = 0.6  # of a print's support, each time that another voice makes its nation's call
PRINTS = 3  # kept for a nation
MEMORY = 12.0  # seconds of speech that a print counts as, so that it follows a tiring voice
DOUBT = 0.4  # the weight of the chance that every print of a nation is somebody else's

# Log ratios.
ALIKE = 3.5  # between two prints that she does not try to tell apart
SAME = -1.0  # for a call to join a print of its nation...
RIVAL = 2.0  # ...unless another nation's print suits it this much better


@dataclass(frozen=True)
class Print:
    """One voice that has spoken for a nation."""

    embedding: Embedding
    support: float  # about how many of the latest calls it made

    @property
    def weight(self) -> float:
        """Its share in its nation's voice: a stray call has almost none, and two in a row most."""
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
        if same := self._print_of(call, nation):
            merged = same.embedding.merged(call)
            merged = replace(merged, seconds=min(MEMORY, merged.seconds))
            learned = Print(merged, min(ROLL_CALL, same.support + 1))
        else:
            learned = Print(call, 1.0)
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
            mixed = sum(one.weight * math.exp(self._ratio(heard, one)) for one in own)
            ratios[nation], doubts[nation] = math.log(mixed / total), DOUBT / (DOUBT + total)
        return Match(ratios, doubts, frozenset(map(frozenset, self.too_alike)))

    @cached_property
    def too_alike(self) -> tuple[tuple[Nation, Nation], ...]:
        """Pairs that she cannot tell apart, which includes one person who holds both."""
        first = {nation: own[0] for nation, own in self.prints.items()}
        pairs = itertools.combinations(self.known, 2)
        return tuple((a, b) for a, b in pairs if self._ratio(first[a].embedding, first[b]) > ALIKE)

    def _print_of(self, call: Embedding, nation: Nation) -> Print | None:
        ratio = partial(self._ratio, call)
        rivals = (ratio(own[0]) - RIVAL for other, own in self.prints.items() if other != nation)
        least = max([SAME, *rivals])
        return next((one for one in self.prints.get(nation, ()) if ratio(one) > least), None)

    def _ratio(self, heard: Embedding, known: Print) -> float:
        return self._background.log_ratio(heard, known.embedding)

    @cached_property
    def _background(self) -> Background:
        return Background([own[0].embedding for own in self.prints.values()])
