"""The games of one sitting. Each change is saved before anything is said of it."""

import itertools
import secrets
from collections.abc import Mapping
from datetime import datetime

from voicemaster.conversation.effects import Deal
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.rules.cards import NATIONS, SWAPPED, Nation
from voicemaster.rules.events import Event
from voicemaster.settings.config import override
from voicemaster.settings.preferences import Preferences
from voicemaster.table import recorder
from voicemaster.table.journal import Journal
from voicemaster.table.records import Record
from voicemaster.table.store import Store
from voicemaster.table.table import Table, replay, replay_all, set_up


class Sitting:
    def __init__(
        self, preferences: Preferences, narrator: Narrator, store: Store, seed: int | None
    ) -> None:
        self.narrator, self.store = narrator, store
        self.table: Table
        self.latest: list[Event] = []  # what the last change did
        self.games = 0
        self._preferences, self._seed = preferences, seed
        self._spent: set[int] = set()  # the seeds of the deals whose cards may have been seen
        self._behind = False  # as the table was last told

    def take_up(self, found: Journal) -> None:
        if found.table is None:
            return
        self.narrator.new_game()
        *_, latest = replay_all(found.table.setup, found.records)
        self._move_to(*latest)
        self.games += 1

    def deal(self, how: Deal) -> None:
        config = self._preferences.config
        names: Mapping[Nation, str] = config.players.named()
        if self.games:
            dealer = self.table.setup.dealer
            names = self.table.names if how.same_people else names
            if how.same_people and dealer and not self._preferences.chosen("computer.strength"):
                config = override(config, {"computer.strength": dealer.strength})
        if how.swapped:
            names = {SWAPPED[nation]: name for nation, name in names.items()}
            self._preferences.set({f"players.{one}": names.get(one, "") for one in NATIONS})
        # A game in which nothing was played is not kept, so the next must tell of the swap.
        swapped = how.swapped or self.store.just_swapped
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        setup = recorder.new_setup(config, started, how.seating, self._new_seed(), names)
        table = set_up(setup.model_copy(update={"swapped": swapped or None}))
        record = recorder.at_deal(table)
        self._move_to(*replay(table, record))
        self.narrator.new_game()
        self.store.begin(table.setup, record)
        self.games += 1

    def commit(self, record: Record) -> list[Event]:
        self._move_to(*replay(self.table, record))
        self.store.append(record)
        return self.latest

    def name(self, names: Mapping[Nation, str]) -> None:
        """An empty name takes one away. A finished game keeps its own in the journal."""
        merged = {**self.table.names, **names}
        named = {nation: merged[nation] for nation in NATIONS if merged.get(nation)}
        if named == self.table.names:
            return
        record, latest = recorder.rename(self.table, named), self.latest
        if self.table.position.game.state.winner:
            self._move_to(self.table._replace(names=named), latest)
        else:
            self.commit(record)
            self.latest = latest

    def disk_news(self, parting: bool = False) -> list[Line]:
        """Damage as it is found, and an outage as it begins and ends. On `parting`, a reminder."""
        say, store, lines = self.narrator.line, self.store, []
        while store.damage:
            game, turn, problem = store.damage.pop(0)
            told = say(f"notice.{game}_damaged", turn=turn) if turn else say(f"notice.{game}_lost")
            lines += [told, say("notice.detail", detail=problem)]
        if parting:
            store.save()
        was, self._behind = self._behind, store.behind
        if store.behind and (parting or not was):
            told = say("notice.leaving_unsaved" if parting else "notice.unsaved")
            lines += [told, say("notice.detail", detail=store.trouble)]
        elif was and not store.behind:
            lines.append(say("notice.saved_again"))
        return lines

    def _new_seed(self) -> int:
        if self._seed is None:
            return secrets.randbits(53)  # the most that every reader of JSON keeps exact
        return next(seed for seed in itertools.count(self._seed) if seed not in self._spent)

    def _move_to(self, table: Table, events: list[Event]) -> None:
        self.table, self.latest = table, events
        self.narrator.names = table.scene.names
        if table.steps and table.setup.dealer:
            self._spent.add(table.setup.dealer.seed)
