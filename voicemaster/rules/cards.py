"""The cards, the nations and the seats."""

from enum import StrEnum


class Card(StrEnum):
    WEAPONS = "weapons"
    FILES = "files"
    MERCHANDISE = "merchandise"
    COUNTER_SPY = "counter_spy"


class Faction(StrEnum):
    RED = "red"
    BLUE = "blue"


class Nation(StrEnum):
    """In clockwise order, so allies sit opposite each other."""

    USSR = "ussr"
    UK = "uk"
    CUBA = "cuba"
    USA = "usa"


CARDS = tuple(Card)
FACTIONS = tuple(Faction)
NATIONS = tuple(Nation)
OBJECTIVES = (Card.WEAPONS, Card.FILES)
CLAIMABLE = (*OBJECTIVES, Card.MERCHANDISE)

MEMBERS = {Faction.RED: (Nation.USSR, Nation.CUBA), Faction.BLUE: (Nation.UK, Nation.USA)}
FACTION = {nation: faction for faction, pair in MEMBERS.items() for nation in pair}
RIVAL = {Faction.RED: Faction.BLUE, Faction.BLUE: Faction.RED}
ALLY = {nation: NATIONS[(seat + 2) % 4] for seat, nation in enumerate(NATIONS)}
NEXT_SEAT = {nation: NATIONS[(seat + 1) % 4] for seat, nation in enumerate(NATIONS)}
SWAPPED = dict(zip(NATIONS, (Nation.USSR, Nation.CUBA, Nation.UK, Nation.USA), strict=True))
SEEKS = {
    Nation.USSR: Card.FILES,
    Nation.UK: Card.WEAPONS,
    Nation.CUBA: Card.WEAPONS,
    Nation.USA: Card.FILES,
}
SEEKER = {(FACTION[nation], card): nation for nation, card in SEEKS.items()}
# Each nation starts with two of the card that its ally seeks.
DEAL = {
    nation: (SEEKS[ally], SEEKS[ally], Card.MERCHANDISE, Card.COUNTER_SPY)
    for nation, ally in ALLY.items()
}


def in_order(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """Sorted, so that a hand's order tells nothing of its history."""
    return tuple(sorted(cards, key=CARDS.index))


def without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]
