"""A table driven by its records alone, with no words in between."""

from voicemaster.language.meanings import parse
from voicemaster.rules.cards import Faction, Nation
from voicemaster.rules.moves import Move
from voicemaster.rules.repairs import Unmended
from voicemaster.rules.seating import Seating
from voicemaster.settings.config import Config
from voicemaster.table import recorder
from voicemaster.table.table import replay, set_up

REAL, NO_CARDS = Seating(), Seating(dealt=True)


def computer_in(chairs):
    return Seating(True, frozenset(map(Nation, chairs.split())))


class Game:
    def __init__(self, seating=REAL, *, store=None, seed=0, meddling=False, names=(), **rules):
        config = Config.model_validate({"rules": rules, "genevieve": {"interventions": meddling}})
        setup = recorder.new_setup(config, "2026-01-02T20:00:00+00:00", seating, seed, dict(names))
        first = recorder.after_deal(set_up(setup))
        (self.table, self.events), self.store = replay(set_up(setup), first), store
        self.records = [first]
        if store:
            store.begin(setup, first)

    @classmethod
    def taken_up(cls, found, store):
        game = cls()
        game.table, game.records, game.store = found.table, list(found.records), store
        return game

    @property
    def state(self):
        return self.table.position.game.state

    @property
    def mind(self):
        return self.table.position.game.mind

    @property
    def legal(self):
        position = self.table.position
        return [move for move in position.answers if not position.refusal(move)]

    def decide(self, word):
        table = self.table
        match word.split(":"):
            case ["undo"]:
                return recorder.undo(table, 1)
            case ["undo_turn"]:
                return recorder.undo(table, recorder.steps_to_call(table))
            case ["exposed"]:
                return recorder.take_back(table)
            case ["concede", faction]:
                return recorder.concede(table, Faction(faction))
            case ["chair", nation, by]:
                return recorder.reseat(table, Nation(nation), by == "computer")
            case ["name", nation, name]:
                return recorder.rename(table, {**table.names, Nation(nation): name})
            case ["fix", *_]:
                return recorder.repair(table, parse(word))
        return recorder.answer(table, Move(word))

    def do(self, words):
        for word in words.split():
            record = self.decide(word)
            assert not isinstance(record, Unmended), f"{word}: {record}"
            self.table, self.events = replay(self.table, record)
            self.records.append(record)
            if self.store:
                self.store.append(record)
        return self

    def wander(self, rng, extras, steps):
        """Random moves, and now and then one of `extras`. Yields each word that was accepted."""
        for _ in range(steps):
            word = rng.choice(extras if rng.random() < 0.3 or self.state.winner else self.legal)
            if word.startswith("undo") and not self.table.steps:
                continue
            if word.startswith("concede") and self.state.winner:
                continue
            if not isinstance(self.decide(word), Unmended):
                self.do(word)
                yield word
