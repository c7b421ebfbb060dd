"""The games of one sitting. Each change is saved before anything is said of it."""

import time
from collections.abc import Mapping
from datetime import datetime

from voicemaster.conversation.effects import Deal
from voicemaster.conversation.speech import tell
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.rules.cards import NATIONS, SWAPPED, Nation
from voicemaster.rules.events import Event
from voicemaster.settings.config import override
from voicemaster.settings.preferences import Preferences
from voicemaster.table import recorder
from voicemaster.table.journal import Journal
from voicemaster.table.records import Record
from voicemaster.table.saved import EVENING_GAP
from voicemaster.table.store import Store
from voicemaster.table.table import Table, replay, replay_all, set_up


class Sitting:
    def __init__(
        self, preferences: Preferences, narrator: Narrator, store: Store, seed: int
    ) -> None:
        self.narrator, self.store = narrator, store
        self.table: Table
        self.latest: list[Event] = []  # what the last change did
        self.games = 0
        self._preferences, self._seed = preferences, seed
        self._played = time.time()
        self._behind = False  # as the table was last told

    def take_up(self, found: Journal) -> None:
        assert found.table is not None
        self.narrator.new_game()
        # Going through it in silence tells her which variants she has used up.
        for table, events in replay_all(found.table.setup, found.records):
            self._move_to(table, events)
            tell(self.narrator, table, events)
        self.games += 1

    def deal(self, how: Deal) -> None:
        config = self._preferences.config
        names: Mapping[Nation, str] = config.players.named()
        if self.games:
            dealer = self.table.setup.dealer
            self._seed += bool(dealer and dealer.seed == self._seed and self.table.steps)
            names = self.table.names if how.same_people else names
            if how.same_people and dealer and not self._preferences.chosen("computer.strength"):
                config = override(config, {"computer.strength": dealer.strength})
        if how.swapped:
            names = {SWAPPED[nation]: name for nation, name in names.items()}
            self._preferences.set({f"players.{one}": names.get(one, "") for one in NATIONS})
        # A game in which nothing was played is not kept, so the next must tell of the swap.
        swapped = how.swapped or self.store.just_swapped
        if time.time() - self._played >= EVENING_GAP:
            self.narrator.new_evening()
            self._played = time.time()
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        setup = recorder.new_setup(config, started, how.seating, self._seed, names)
        table = set_up(setup.model_copy(update={"swapped": swapped or None}))
        record = recorder.after_deal(table)
        self._move_to(*replay(table, record))
        self.narrator.new_game()
        self.store.begin(table.setup, record)
        self.games += 1

    def commit(self, record: Record) -> list[Event]:
        self._move_to(*replay(self.table, record))
        self.store.append(record)
        self._played = time.time()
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

    def disk_news(self) -> list[Line]:
        """Once for each outage, and once when it ends."""
        was, self._behind = self._behind, self.store.behind
        if was == self._behind:
            return []
        if was:
            return [self.narrator.line("notice.saved_again")]
        detail = self.narrator.line("notice.detail", detail=self.store.trouble)
        return [self.narrator.line("notice.unsaved"), detail]

    def _move_to(self, table: Table, events: list[Event]) -> None:
        self.table, self.latest = table, events
        self.narrator.names = table.scene.names
