"""All that narration may know of a game."""

from collections.abc import Mapping
from typing import NamedTuple

from voicemaster.genevieve.game import Game
from voicemaster.rules.cards import FACTION, Card, Faction, Nation
from voicemaster.rules.moves import Prompt
from voicemaster.rules.state import State


class Scene(NamedTuple):
    game: Game
    prompt: Prompt
    computer: Faction | None  # when it plays, she holds the cards
    hands: Mapping[Nation, tuple[Card, ...]]  # and these are the players' own

    @property
    def state(self) -> State:
        return self.game.state

    def may_see(self, nation: Nation) -> bool:
        return FACTION[nation] is not self.computer

    def trust(self, nation: Nation) -> int:
        return self.game.mind.trust[FACTION[nation]] if self.game.mind else 0
