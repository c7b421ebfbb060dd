"""One game as the store keeps it: its journal, and what the evening's tally needs of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from voicemaster.rules.cards import Faction
from voicemaster.table import journal
from voicemaster.table.records import Record, Rename, Setup
from voicemaster.table.shelf import Damage
from voicemaster.table.table import Table, replay, set_up

EVENING_GAP = 6 * 3600  # seconds without a move


@dataclass
class Saved:
    data: bytes  # the whole journal, in today's format
    started: str = ""
    found: bytes | None = None  # the file that it was read from, in any format
    damaged: bytes | None = None  # that file instead, if it is to be set aside
    damage: Damage | None = None  # what to say of it when the game is reopened
    changed: bool = False  # since it was read or dealt
    shelf: Path | None = None  # its file among the earlier games
    shelved: bool = False  # that file is whole, and in its place in the order
    played: bool = False
    swapped: bool = False  # it began with new teams
    computer: Faction | None = None  # the side that it plays alone
    moves: list[float] = field(default_factory=list)  # the times that bound its runs of play
    won: tuple[Faction, float] | None = None  # by whom, and when

    @classmethod
    def of(cls, setup: Setup, records: Iterable[Record]) -> tuple["Saved", Table]:
        saved = cls(journal.header_line(setup), setup.started, swapped=bool(setup.swapped))
        table = set_up(setup)
        for record in records:
            table = saved.add(table, record, record.at)
        saved.changed = False
        return saved, table

    def add(self, table: Table, record: Record, at: float | None) -> Table:
        """`at` is its time on the clock by which gaps are measured."""
        table, _ = replay(table, record)
        self.data += journal.record_line(record)
        self.changed, self.played = True, bool(table.steps)
        self.computer = table.seating.computer_side
        if at is not None and record.kind != "deal" and not isinstance(record, Rename):
            if len(self.moves) > 1 and 0 <= at - self.moves[-2] < EVENING_GAP:
                self.moves.pop()  # it bridges no gap, and the tally is asked for at every input
            self.moves.append(at)
        if not (winner := table.position.game.state.winner):
            self.won = None
        elif not self.won or self.won[0] is not winner:
            self.won = winner, at or 0
        return table

    @property
    def records(self) -> int:
        return self.data.count(b"\n") - 1

    def owns(self, data: bytes) -> bool:
        """Whether a file is this game, as it is or as it once was."""
        earlier = b"\n" in data and self.data.startswith(data) and data != self.damaged
        return earlier or data == self.found

    def is_in(self, data: bytes | None) -> bool:
        return data == self.data or (data is not None and data == self.found and not self.changed)


def evening_start(games: Iterable[Saved], now: float) -> float:
    """The first of the moves that lead up to now with no long gap between them."""
    start = now
    for move in sorted((move for game in games for move in game.moves), reverse=True):
        if start - move >= EVENING_GAP:
            break
        start = min(start, move)
    return start
