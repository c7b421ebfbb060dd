"""The game's balance and the computer's strength: the figures of docs/simulation.md.

python benchmarks/balance.py [balance] [tricks] [learner] [odds] [speed] [--games N] [--plot FILE]
"""

import argparse
import time
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np
from best_response import Learner

from voicemaster.frontends import results
from voicemaster.genevieve.advice import advise, chance
from voicemaster.genevieve.stakes import turn_at
from voicemaster.players.roster import STRATEGIES
from voicemaster.players.simulation import (
    Player,
    play_game,
    play_games,
    player_named,
    summarise,
    win_rate,
)
from voicemaster.rules.cards import FACTION, FACTIONS, OBJECTIVES
from voicemaster.rules.moves import Move, Prompt
from voicemaster.rules.state import Fate, Rules

BALANCE = [  # first, second, with her interventions
    ("counter:cooperate", "counter:defy", True),
    ("sensible:cooperate", "sensible:defy", True),
    ("counter:cooperate", "counter:cooperate", True),
    ("sensible:cooperate", "sensible:cooperate", True),
    ("hoarder:cooperate", "hoarder:cooperate", True),
    ("advised", "random", False),
    ("hard", "medium", True),
    ("medium", "easy", True),
]
TRICKS = (
    *("rarest:cooperate", "commonest:cooperate", "advised:cooperate", "contrary:defy"),
    *("counter", "random", "passer", "capturer", "denouncer"),
)
TARGETS = ("hard", "medium")
PRACTICE = 4  # rounds, each of half as many games as are then measured


def shown(rate: dict) -> str:
    low, high = rate["interval"]
    return f"{rate['rate']:.1%} ({100 * low:.1f}–{100 * high:.1f})"


def match(first: str, second: str, meddles: bool, games: int) -> dict:
    players, began = (player_named(first), player_named(second)), time.process_time()
    played = list(play_games(*players, Rules(), meddles, games, seed=0))
    one, missions = summarise(*players, played), sum((one.missions for one in played), Counter())
    print(
        f"`{first}` v `{second}` | {shown(one['players'][0])} | red {one['red']['rate']:.1%} "
        f"| {one['turns']['median']:g}, {one['turns']['max']} turns "
        f"| she steps in once in {one['turns_per_intervention']} "
        f"| {', '.join(f'{kind} {share:.0%}' for kind, share in one['games_with'].items())} "
        f"| commonest mission {max(missions.values(), default=0) / (missions.total() or 1):.0%} "
        f"| {time.process_time() - began:.0f} s"
    )
    return one


def learned_response(target: str, games: int) -> None:
    np.random.seed(0)
    learner, rng = Learner(STRATEGIES[target]), Random("practice")
    for _ in range(PRACTICE):
        learner.learn(games // 2, rng)
    wins = sum(learner.wins(number, Random(number)) for number in range(games))
    print(f"a learned best response v `{target}` | {shown(win_rate(wins, games))}")


def calibration(games: int) -> None:
    """Her odds, against how often her advice then works for a responder who always takes it."""
    cases = defaultdict(list)
    for sender in ("hard", "medium", "random", "rarest"):
        for number in range(games):
            sides = FACTIONS if number % 2 else FACTIONS[::-1]
            players = dict(zip(sides, (Player("advised"), Player(sender)), strict=True))
            said = []
            for _, position in play_game(players, Rules(), True, Random(number)):
                game, asks = position.game, position.prompt in (Prompt.CALL, Prompt.VERDICT)
                if asks and FACTION[position.actor] is sides[0] and not game.mind.card_down:
                    advice = advise(game)
                    said.append((game.state.turn, advice, chance(game, Move(advice.what))))
            turns = {played.turn: played for played in game.state.past}
            for turn, advice, odds in said:
                card, fate = turns[turn].card, turns[turn].fate
                worked = (
                    card not in OBJECTIVES if advice.what == "pass" else fate is Fate.INTERCEPTED
                )
                for group in (f"from {sender}", f"said {round(10 * odds):2} in ten"):
                    cases[group].append((odds, worked, advice.reason.id == "toss_up"))
    for group, some in sorted(cases.items()):
        odds, worked, tossed = map(fmean, zip(*some, strict=True))
        print(
            f"{group} | {len(some)} | said {odds:.0%} | worked {worked:.0%} | toss-up {tossed:.0%}"
        )


def slowest_decision(games: int) -> None:
    """Hers or the strongest computer's, in processor time, with nothing remembered."""
    players, times = dict.fromkeys(FACTIONS, Player("hard")), []
    for seed in range(games):
        began = time.thread_time()
        for _ in play_game(players, Rules(), True, Random(seed)):
            times.append(time.thread_time() - began)
            turn_at.cache_clear()
            began = time.thread_time()
    print(f"the slowest of {len(times):,} acts | {1000 * max(times):.1f} ms")


def main() -> None:
    every = ["balance", "tricks", "learner", "odds", "speed"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=every, help=", ".join(every))
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--plot", type=Path)
    args = parser.parse_args()
    if unknown := set(args.parts) - set(every):
        parser.error(f"there is no part {min(unknown)}")
    if args.plot:
        results.check_plot_file(args.plot)
    pairs = BALANCE * ("balance" in args.parts)
    if "tricks" in args.parts:
        pairs += [(trick, target, True) for target in TARGETS for trick in TRICKS]
    summaries = [match(*pair, args.games) for pair in pairs]
    if args.plot and summaries:
        results.draw(summaries, args.plot)
    if "learner" in args.parts:
        for target in TARGETS:
            learned_response(target, args.games)
    if "odds" in args.parts:
        calibration(args.games // 5)
    if "speed" in args.parts:
        slowest_decision(args.games // 5)


if __name__ == "__main__":
    main()
