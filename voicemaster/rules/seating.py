"""Who holds the cards, and who sits in each chair."""

from typing import NamedTuple

from voicemaster.rules.cards import FACTION, MEMBERS, NATIONS, Faction, Nation


class Seating(NamedTuple):
    dealt: bool = False  # the program holds the cards
    computer: frozenset[Nation] = frozenset()  # only if it does
    sealed: bool = False  # people sat on both sides earlier in this game, and no longer do

    @classmethod
    def against(cls, faction: Faction) -> "Seating":
        return cls(True, frozenset(MEMBERS[faction]))

    def passed(self, nation: Nation, to_computer: bool) -> "Seating":
        chairs = self.computer | {nation} if to_computer else self.computer - {nation}
        after = Seating(self.dealt, chairs)
        return after._replace(sealed=self.secret and not after.secret)

    @property
    def people(self) -> tuple[Nation, ...]:
        return tuple(nation for nation in NATIONS if nation not in self.computer)

    @property
    def sides(self) -> frozenset[Faction]:
        """The factions in which a person sits."""
        return frozenset(FACTION[nation] for nation in self.people)

    @property
    def computer_side(self) -> Faction | None:
        """The faction that it plays, if people play all of the other."""
        return next((one for one in Faction if self == Seating.against(one)), None)

    @property
    def secret(self) -> bool:
        """She holds the hands of rivals who both hear her, or did, so she may name none."""
        return self.sealed or (self.dealt and len(self.sides) > 1)
