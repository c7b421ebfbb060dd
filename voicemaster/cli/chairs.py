"""The flags that say who sits where."""

from voicemaster.rules.cards import FACTIONS, MEMBERS, NATIONS, Faction, Nation
from voicemaster.rules.seating import Seating
from voicemaster.settings.names import given
from voicemaster.system.errors import BadInput

_NATIONS = ", ".join(NATIONS)


def seating(computer: str | None, no_cards: bool) -> Seating | None:
    if computer is None:
        return Seating(dealt=True) if no_cards else None
    chairs: set[Nation] = set()
    for word in (one.strip().lower() for one in computer.split(",")):
        if word not in (*FACTIONS, *NATIONS):
            remedy = f"Give red, blue, or some of {_NATIONS} with commas between."
            raise BadInput("--computer", f"there is no faction or nation {word!r:.60}", remedy)
        chairs.update(MEMBERS[Faction(word)] if word in FACTIONS else [Nation(word)])
    if len(chairs) == len(NATIONS):
        remedy = "Leave one out, or watch it play itself with `voicemaster simulate`."
        raise BadInput("--computer", "takes all four chairs", remedy)
    return Seating(True, frozenset(chairs))


def names(players: list[str]) -> dict[str, str]:
    """As settings."""
    found = {}
    for player in players:
        nation, equals, name = player.partition("=")
        if not equals or (nation := nation.strip().lower()) not in NATIONS:
            remedy = f"Write --player ussr=NAME; the nations are {_NATIONS}."
            raise BadInput("--player", f"{player!r:.60} is not NATION=NAME", remedy)
        found[f"players.{nation}"] = given(name)
    return found
