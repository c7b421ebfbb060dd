"""How much she says in a turn, or the transcript of an evening, to read as a table would hear it.

python benchmarks/words.py [--evenings 40]
python benchmarks/words.py --transcript [--lang fr] [--brief] [--names] [--no-cards] [--computer uk]
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from random import Random
from statistics import median, quantiles

from voicemaster.conversation.modes import House
from voicemaster.genevieve.mind import SchemeKind
from voicemaster.players import dealer
from voicemaster.players.roster import STRATEGIES
from voicemaster.players.strategy import choose
from voicemaster.rules.cards import Nation
from voicemaster.rules.moves import Move, Prompt
from voicemaster.rules.seating import Seating
from voicemaster.rules.state import Rules
from voicemaster.session.inputs import Typed
from voicemaster.session.ports import Update
from voicemaster.session.session import Session
from voicemaster.session.starting import start_session
from voicemaster.settings.config import Config
from voicemaster.settings.preferences import Preferences
from voicemaster.table.store import Store
from voicemaster.understanding.phrases import Phrasebook, load_phrases

GAMES = 3  # an evening
NAMES = {"ussr": "Anne", "uk": "Hugo", "cuba": "Marta", "usa": "Sam"}


class Listener:
    def __init__(self) -> None:
        self.updates: list[Update] = []

    def show(self, update: Update) -> None:
        self.updates += [update] * bool(update.said)


def choice(position: dealer.Position, rng: Random) -> Move:
    """By a player who counts cards, and obeys her half of the time."""
    return choose(STRATEGIES["counter"], rng.choice(("cooperate", "defy")), position.view(), rng)


def with_cards(rng: Random) -> Iterator[Move]:
    """All that a table says aloud in one game."""
    position = dealer.deal(Rules(), True, dealer.shuffled(Rules().stack, rng))
    while not position.game.state.winner:
        act = dealer.automatic(position) or choice(position, rng)
        if isinstance(act, Move) and position.prompt is not Prompt.SEND:
            yield act
        game, cards = dealer.play(position, act)[0]
        if position.game.order and position.game.order.kind is SchemeKind.SHOW:
            # At a table she does not learn a hand that its owner reads out.
            game = game._replace(state=game.state._replace(hands=position.game.state.hands))
        position = dealer.Position(game, cards)


def dealt(session: Session, rng: Random) -> Iterator[Move]:
    while not session.snapshot.winner:
        yield choice(session._host.sitting.table.position, rng)


def evening(config: Config, phrases: Phrasebook, seating: Seating, seed: int) -> list[Update]:
    rng, listener, house = Random(seed), Listener(), House(asks=False, seating=seating)
    preferences = Preferences(config, keep=False)
    session = start_session(preferences, phrases, Store(None), house, seed=seed, variety=seed)
    session.attach(listener)
    session.begin()
    for game in range(GAMES):
        if game:
            session.post(Typed("rematch"))
            session.step()
        for move in dealt(session, rng) if seating.dealt else with_cards(rng):
            session.post(Typed(move))
            session.step()
        assert session.snapshot.winner
    return listener.updates


def words_by_turn(updates: list[Update]) -> Iterator[int]:
    """From each call to the next, and from the last to the end of the debrief."""
    counts, turn = Counter[int](), 1
    for update in updates:
        if update.heard not in (None, "rematch"):
            words = (word for line in update.said for word in line.text.split())
            counts[turn] += sum(any(map(str.isalnum, word)) for word in words)
        turn = update.snapshot.turn
        if update.snapshot.winner:
            yield from counts.values()
            counts.clear()


def settings(language: str, brief: bool, names: bool) -> Config:
    fields = {"language": language, "genevieve": {"brief": brief}}
    return Config.model_validate(fields | {"players": NAMES if names else {}})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--evenings", type=int, default=40)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--computer", default="", help="nations, separated by commas")
    for flag in ("--transcript", "--brief", "--names", "--no-cards"):
        parser.add_argument(flag, action="store_true")
    args = parser.parse_args()
    computer = frozenset(map(Nation, filter(None, args.computer.split(","))))
    seating = Seating(args.no_cards or bool(computer), computer)
    if args.transcript:
        config = settings(args.lang, args.brief, args.names)
        for update in evening(config, load_phrases(args.lang), seating, args.seed):
            print(f"[{update.heard or ''}]", *(line.text for line in update.said))
        return
    for language in ("en", "fr"):
        phrases = load_phrases(language)
        for brief in (False, True):
            config = settings(language, brief, args.names)
            evenings = (evening(config, phrases, seating, seed) for seed in range(args.evenings))
            counts = [count for updates in evenings for count in words_by_turn(updates)]
            low, *_, high = quantiles(counts, n=10)
            style = "brief" if brief else "full"
            print(f"{language}, {style}: median {median(counts):g}, 80% in {low:g}–{high:g}")


if __name__ == "__main__":
    main()
