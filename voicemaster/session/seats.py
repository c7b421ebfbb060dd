"""The chairs as the phones are shown them: who holds each, and who has asked for one."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from voicemaster.rules.cards import FACTION, NATIONS, Faction, Nation

GRANTED_AFTER = 15  # seconds, with no phone of that side connected
LAPSES_AFTER = 30  # seconds, with one connected that does not answer


class Refused(StrEnum):
    """What one phone alone is told. Each is an entry of [refused] in page.toml."""

    TAKEN = "taken"
    LOST = "lost"
    RIVAL = "rival"
    WAS_RIVAL = "was_rival"
    WANTED = "wanted"
    DENIED = "denied"
    LAPSED = "lapsed"
    NAME = "name"
    UNDONE = "undone"


class Request(NamedTuple):
    """For a chair that only its own side may give away."""

    number: int
    nation: Nation
    badge: str | None  # None if it was spoken or typed
    name: str | None  # of the person who would sit there; None for the computer
    asked: frozenset[str] = frozenset()  # that side's connected phones, any of which may answer


class Seats(NamedTuple):
    badges: Mapping[Nation, str]
    sides: Mapping[str, Faction]  # of the phones that hold a chair, or did in this game
    veiled: frozenset[str]  # the phones that are not shown the card in Transit
    open: frozenset[Nation]  # the free chairs that are anybody's
    requests: tuple[Request, ...]

    def held(self, badge: str | None) -> tuple[Nation, ...]:
        return tuple(one for one in NATIONS if badge and self.badges.get(one) == badge)

    def bars(self, badge: str, nation: Nation) -> Refused | None:
        """Two allied hands are one player's. A rival's beside them would end the bluff."""
        if self.sides.get(badge, FACTION[nation]) is FACTION[nation]:
            return None
        return Refused.RIVAL if self.held(badge) else Refused.WAS_RIVAL

    def knows(self, badge: str) -> bool:
        return badge in self.sides or any(badge == one.badge for one in self.requests)
