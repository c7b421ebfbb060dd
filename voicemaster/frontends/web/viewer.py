"""What one screen may see and tap. No card reaches the page but through `Viewer.hands`."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from voicemaster.language.meanings import Meaning, Steer
from voicemaster.rules.cards import FACTION, Nation
from voicemaster.rules.moves import CARD_OF, NAMINGS, Move
from voicemaster.session.snapshot import Holding, Snapshot


class Refused(StrEnum):
    """What one phone alone is told. Each is an entry of [refused] in page.toml."""

    TAKEN = "taken"
    LOST = "lost"
    RIVAL = "rival"
    COMPUTER = "computer"
    NAME = "name"
    UNDONE = "undone"


class Viewer(NamedTuple):
    """Chairs count only between rivals. Otherwise every screen is everyone's."""

    snapshot: Snapshot
    own: tuple[Nation, ...] = ()  # its chairs
    taken: frozenset[Nation] = frozenset()  # by any phone

    @property
    def hands(self) -> Mapping[Nation, Holding]:
        holdings = self.snapshot.holdings
        if not self.snapshot.seating.secret:
            return holdings
        return {nation: holding for nation, holding in holdings.items() if nation in self.own}

    @property
    def free(self) -> tuple[Nation, ...]:
        seating = self.snapshot.seating
        return tuple(one for one in seating.people if seating.secret and one not in self.taken)

    @property
    def chair(self) -> Nation | None:
        """The one that its taps come from. A phone with two holds allies."""
        actor = self.snapshot.actor
        return actor if actor in self.own else next(iter(self.own), None)

    @property
    def choice(self) -> Holding | None:
        """Its hand, if a card must be chosen from it."""
        now = self.snapshot
        choosing = now.context.prompt in ("send", "order") and Move.DONE not in now.answers
        return self.hands.get(now.actor) if choosing else None

    def barred_from(self, nation: Nation) -> Refused | None:
        if nation in self.snapshot.seating.computer:
            return Refused.COMPUTER
        # Two allied hands are one player's. A rival's beside them would end the bluff.
        rival = any(FACTION[own] is not FACTION[nation] for own in self.own)
        return Refused.RIVAL if rival else None

    def may_tap(self, meaning: Meaning) -> bool:
        if meaning is Steer.QUIT:  # a phone may not switch the box off
            return False
        # Her refusal of a card would tell the table what this hand lacks.
        if self.choice and meaning in NAMINGS and CARD_OF[Move(meaning)] not in self.choice.cards:
            return False
        return self.snapshot.may_tap(meaning, self.chair)
