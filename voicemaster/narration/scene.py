"""All that narration may know of a game."""

from collections.abc import Mapping
from typing import NamedTuple

from voicemaster.genevieve.game import Game
from voicemaster.rules.cards import FACTION, FACTIONS, MEMBERS, NATIONS, Card, Faction, Nation
from voicemaster.rules.events import Event
from voicemaster.rules.moves import Prompt
from voicemaster.rules.seating import Seating
from voicemaster.rules.state import State

Party = Nation | Faction | None  # whom a question is about; None is everyone


class Scene(NamedTuple):
    game: Game
    prompt: Prompt
    seating: Seating
    hands: Mapping[Nation, tuple[Card, ...]]  # those that she holds and may name aloud
    names: Mapping[Nation, str]  # of the people, where given
    last: tuple[Event, ...]  # what came of the latest answer

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def dealt(self) -> bool:
        return self.seating.dealt

    def may_see(self, nation: Nation) -> bool:
        return nation in self.hands

    def trust(self, nation: Nation) -> int:
        return self.game.mind.trust[FACTION[nation]] if self.game.mind else 0


def nations_of(who: Party) -> tuple[Nation, ...]:
    return NATIONS if who is None else MEMBERS[who] if isinstance(who, Faction) else (who,)


def factions_of(who: Party) -> tuple[Faction, ...]:
    return FACTIONS if who is None else (FACTION[nations_of(who)[0]],)
