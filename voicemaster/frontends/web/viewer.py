"""What one screen may see and tap. No card reaches the page but through `Viewer.hands`."""

from collections.abc import Mapping
from typing import NamedTuple

from voicemaster.language.meanings import Chair, Meaning, Steer
from voicemaster.rules.cards import Nation
from voicemaster.rules.moves import CARD_OF, NAMINGS, Move
from voicemaster.session.snapshot import Holding, Snapshot


class Viewer(NamedTuple):
    """Chairs count only where hands are private. Otherwise every screen is everyone's."""

    snapshot: Snapshot
    badge: str = ""

    @property
    def own(self) -> tuple[Nation, ...]:
        return self.snapshot.seats.held(self.badge) if self.snapshot.seating.secret else ()

    @property
    def hands(self) -> Mapping[Nation, Holding]:
        now = self.snapshot
        if not now.seating.secret:
            return now.holdings
        veiled = self.badge in now.seats.veiled
        return {
            nation: holding._replace(laid=None) if veiled else holding
            for nation, holding in now.holdings.items()
            if nation in self.own
        }

    @property
    def free(self) -> tuple[Nation, ...]:
        seating, taken = self.snapshot.seating, self.snapshot.seats.badges
        return tuple(one for one in seating.people if seating.secret and one not in taken)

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

    def may_tap(self, meaning: Meaning) -> bool:
        if meaning is Steer.QUIT:  # a phone may not switch the box off
            return False
        if isinstance(meaning, Chair) and self.snapshot.seating.secret:  # it goes by the usher
            return False
        # Her refusal of a card would tell the table what this hand lacks.
        if self.choice and meaning in NAMINGS and CARD_OF[Move(meaning)] not in self.choice.cards:
            return False
        return self.snapshot.may_tap(meaning, self.chair)
