"""Seeded games between strategies, through the real rules and the real Geneviève."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import sqrt
from random import Random
from statistics import median, quantiles
from typing import Any, NamedTuple, cast, get_args

from voicemaster.genevieve.game import Act
from voicemaster.genevieve.mind import COURTSHIPS, Scheme, SchemeKind
from voicemaster.players import dealer
from voicemaster.players.dealer import Position
from voicemaster.players.roster import STRATEGIES
from voicemaster.players.strategy import Stance, choose
from voicemaster.rules.cards import FACTION, FACTIONS, RIVAL, Faction
from voicemaster.rules.state import Rules, Victory
from voicemaster.system.errors import BadInput

INTERVENTIONS = {
    "advice": (SchemeKind.LAY,),
    "mission": (SchemeKind.MISSION,),
    "request": (SchemeKind.DRAW, SchemeKind.RETURN),
    "reward": (SchemeKind.REWARD,),
    "punishment": (SchemeKind.PUNISH,),
}


class Player(NamedTuple):
    strategy: str
    stance: Stance = "own"

    def __str__(self) -> str:
        return self.strategy if self.stance == "own" else f"{self.strategy}:{self.stance}"


class Result(NamedTuple):
    first_won: bool
    winner: Faction
    victory: Victory
    turns: int
    ultimatum: bool
    schemes: Counter[SchemeKind]
    missions: Counter[str]  # by card


def player_named(name: str) -> Player:
    strategy, _, stance = name.partition(":")
    if strategy not in STRATEGIES or (stance or "own") not in get_args(Stance):
        remedy = f"Choose from {', '.join(STRATEGIES)}, with :cooperate or :defy if you like."
        raise BadInput(f"{name:.60}", "there is no such strategy", remedy)
    return Player(strategy, cast(Stance, stance or "own"))


def play_games(
    first: Player, second: Player, rules: Rules, interventions: bool, games: int, seed: int
) -> Iterator[Result]:
    """The players swap sides from one game to the next."""
    for number in range(games):
        rng, side = Random(f"{seed}:{number}"), FACTIONS[number % 2]
        steps = list(play_game({side: first, RIVAL[side]: second}, rules, interventions, rng))
        state = steps[-1][1].game.state
        assert state.winner is not None
        assert state.victory is not None
        schemes = [act for act, _ in steps if isinstance(act, Scheme)]
        kinds = Counter(scheme.kind for scheme in schemes)
        missions = Counter(str(one.what) for one in schemes if one.kind is SchemeKind.MISSION)
        won = state.winner is side
        yield Result(won, state.winner, state.victory, state.turn, state.ultimatum, kinds, missions)


def play_game(
    players: Mapping[Faction, Player], rules: Rules, interventions: bool, rng: Random
) -> Iterator[tuple[Act, Position]]:
    """Each act, with the position that it leaves."""
    position = dealer.deal(rules, interventions, dealer.shuffled(rules.stack, rng))
    while not position.game.state.winner:
        act = dealer.automatic(position)
        if act is None:
            strategy, stance = players[FACTION[position.actor]]
            act = choose(STRATEGIES[strategy], stance, position.view(), rng)
        position, _ = dealer.play(position, act)
        yield act, position


def summarise(first: Player, second: Player, results: list[Result]) -> dict[str, Any]:
    games, turns = len(results), [result.turns for result in results]
    wins = sum(result.first_won for result in results)
    deciles = quantiles(turns, n=10, method="inclusive") if games > 1 else turns * 9
    steps_in = sum(result.schemes[kind] for result in results for kind in COURTSHIPS)
    return {
        "games": games,
        "players": [
            {"name": str(first), **win_rate(wins, games)},
            {"name": str(second), **win_rate(games - wins, games)},
        ],
        "red": win_rate(sum(result.winner is Faction.RED for result in results), games),
        "turns": {
            "p10": deciles[0],
            "median": median(turns),
            "p90": deciles[-1],
            "max": max(turns),
        },
        "games_by_length": dict(sorted(Counter(turns).items())),
        "ultimatum": sum(result.ultimatum for result in results) / games,
        "victories": {
            kind: sum(result.victory is kind for result in results) / games
            for kind in Victory
            if kind is not Victory.CONCESSION
        },
        "turns_per_intervention": round(sum(turns) / steps_in, 2) if steps_in else None,
        "games_with": {
            name: sum(any(result.schemes[kind] for kind in kinds) for result in results) / games
            for name, kinds in INTERVENTIONS.items()
        },
    }


def win_rate(wins: int, games: int) -> dict[str, Any]:
    """A win rate with its 95% Wilson interval."""
    z2, rate = 1.96**2, wins / games
    centre = (wins + z2 / 2) / (games + z2)
    half = sqrt(z2 * (games * rate * (1 - rate) + z2 / 4)) / (games + z2)
    interval = [round(max(0.0, centre - half), 4), round(centre + half, 4)]
    return {"wins": wins, "rate": round(rate, 4), "interval": interval}
