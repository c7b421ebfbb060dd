"""How much she says, or the transcript of an evening, to read as a table would hear it.

python benchmarks/words.py [--evenings 40] [--names]
python benchmarks/words.py --transcript [--lang fr] [--brief] [--names] [--no-cards] [--computer uk]
python benchmarks/words.py --lesson [--lang fr]
"""

import argparse
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from random import Random
from statistics import mean

from voicemaster.conversation.lesson import Lesson
from voicemaster.conversation.modes import House
from voicemaster.genevieve.mind import SchemeKind
from voicemaster.players import dealer
from voicemaster.players.roster import STRATEGIES
from voicemaster.players.strategy import choose
from voicemaster.rules.cards import Nation
from voicemaster.rules.moves import Move, Prompt
from voicemaster.rules.seating import Seating
from voicemaster.rules.state import Rules
from voicemaster.session.inputs import Hearing, SpeakerModel, Typed
from voicemaster.session.ports import Update
from voicemaster.session.starting import start_session
from voicemaster.settings.config import Config
from voicemaster.settings.preferences import Preferences
from voicemaster.table.store import Store
from voicemaster.understanding.phrases import load_phrases

phrases_for = cache(load_phrases)

GAMES = 3  # an evening
NAMES = {"ussr": "Anne", "uk": "Hugo", "cuba": "Marta", "usa": "Sam"}
# The wordiest way through the lesson: shared nations, suits, and a capture that earns a draw.
LESSON = ("teach", "people:3", "deck:ordinary")
PRACTICE = ("capture", "card:files", "truth", "card:merchandise")


class Evening:
    """A session, and all that she has said in it."""

    def __init__(self, config: Config, house: House, seed: int = 0, hears: bool = False) -> None:
        preferences, phrases = Preferences(config, keep=False), phrases_for(config.language)
        self.updates: list[Update] = []
        self.session = start_session(
            preferences, phrases, Store(None), house, seed=seed, variety=seed
        )
        self.session.attach(self)
        self.session.post(Hearing(hears))
        self.session.post(SpeakerModel())
        self.session.begin()

    def show(self, update: Update) -> None:
        self.updates += [update] * bool(update.said)

    def type(self, *texts: str) -> None:
        for text in texts:
            self.session.post(Typed(text))
            self.session.step()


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


def dealt(evening: Evening, rng: Random) -> Iterator[Move]:
    while not evening.session.snapshot.winner:
        yield choice(evening.session._host.sitting.table.position, rng)


def games(config: Config, seating: Seating, seed: int) -> list[Update]:
    rng, evening = Random(seed), Evening(config, House(asks=False, seating=seating), seed)
    for game in range(GAMES):
        evening.type(*["rematch"] * bool(game))
        for move in dealt(evening, rng) if seating.dealt else with_cards(rng):
            evening.type(move)
        assert evening.session.snapshot.winner
    return evening.updates


def lesson(config: Config) -> list[Update]:
    """From her greeting to the first real call, as said to a table that she can hear."""
    evening = Evening(config, House(), hears=True)
    evening.type(*LESSON)
    while isinstance(mode := evening.session._host.mode, Lesson):
        evening.type(*PRACTICE if mode.practice else ["done"])
    return evening.updates


def first_score(config: Config) -> list[Update]:
    evening = Evening(config, House(asks=False))
    evening.type("score")
    return evening.updates[-1:]


def words(updates: Iterable[Update]) -> int:
    """French punctuation stands between spaces, and is no word."""
    said = (word for update in updates for line in update.said for word in line.text.split())
    return sum(any(map(str.isalnum, word)) for word in said)


def settings(language: str, brief: bool = False, names: bool = False) -> Config:
    fields = {"language": language, "genevieve": {"brief": brief}}
    return Config.model_validate(fields | {"players": NAMES if names else {}})


def measure(seating: Seating, evenings: int, names: bool) -> None:
    print("| Words | A turn | A game's last speech | The first score | The lesson |")
    for language, brief in product(("en", "fr"), (False, True)):
        config = settings(language, brief, names)
        updates = [one for seed in range(evenings) for one in games(config, seating, seed)]
        endings = [one for one in updates if one.snapshot.winner]
        a_turn = words(updates) / sum(one.snapshot.turn for one in endings)
        print(
            f"| {language}, {'brief' if brief else 'full'} | {a_turn:.1f} "
            f"| {mean(words([one]) for one in endings):.1f} "
            f"| {words(first_score(config))} | {words(lesson(config))} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--evenings", type=int, default=40)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--computer", default="", help="nations, separated by commas")
    for flag in ("--transcript", "--lesson", "--brief", "--names", "--no-cards"):
        parser.add_argument(flag, action="store_true")
    args = parser.parse_args()
    computer = frozenset(map(Nation, filter(None, args.computer.split(","))))
    seating = Seating(args.no_cards or bool(computer), computer)
    config = settings(args.lang, args.brief, args.names)
    if not (args.transcript or args.lesson):
        measure(seating, args.evenings, args.names)
        return
    for update in lesson(config) if args.lesson else games(config, seating, args.seed):
        print(f"[{update.heard or ''}]", *(line.text for line in update.said))


if __name__ == "__main__":
    main()
