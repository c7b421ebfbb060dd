"""Which phone holds which chair, game by game. It is kept in the state folder.

A phone is known by its badge: a random cookie that only the server reads.
"""

import contextlib
import time
from collections.abc import Collection, Mapping
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from voicemaster.rules.cards import FACTION, SWAPPED, Faction, Nation
from voicemaster.system import writing
from voicemaster.system.clock import uptime
from voicemaster.system.streams import warn
from voicemaster.table.saved import EVENING_GAP
from voicemaster.table.table import Table

GAMES_KEPT = 20  # an older one comes back with every chair free


class Game(BaseModel):
    """The chairs of one game, from its first move to its last."""

    model_config = ConfigDict(defer_build=True)

    badges: dict[Nation, str]
    sides: dict[str, Faction]  # of every phone that has held a chair
    veiled: frozenset[str]  # the phones that are not shown the card in Transit


class _Saved(BaseModel):
    model_config = ConfigDict(defer_build=True)

    game: str = ""
    used: float = 0  # Unix time of the last change
    badges: dict[Nation, str] = Field(default_factory=dict)  # after a win, for the next game
    games: dict[str, Game] = Field(default_factory=dict)


class Chairs:
    """With no `folder` nothing is written."""

    def __init__(self, folder: Path | None) -> None:
        self._path = folder and folder / "web-chairs"
        self._saved, self._warned = _Saved(), False
        # Nothing is lost with this file: everyone sits down again.
        with contextlib.suppress(OSError, ValidationError):
            if self._path:
                self._saved = _Saved.model_validate_json(self._path.read_bytes())
        # The date may jump while she runs, so it only says how long she was off.
        self._used = uptime() - (time.time() - self._saved.used)

    @property
    def badges(self) -> Mapping[Nation, str]:
        return self._saved.badges

    def of(self, table: Table) -> Game | None:
        """None before the first move and after the last, when a change bears on no hand."""
        return None if table.won else self._saved.games.get(game_key(table))

    def follow(self, table: Table, present: Collection[str]) -> list[Nation]:
        """Take up the chairs of the game on the table. Returns those that were given up.

        A new game keeps the chairs of the last, unless their phones went home with the evening.
        """
        saved, key = self._saved, game_key(table)
        same = saved.game in (key, table.setup.started)  # the second is from an earlier release
        badges, lost = saved.badges, set(table.seating.computer)
        if key in saved.games and (self.of(table) or not same):
            badges = saved.games[key].badges
        elif not same and table.steps:
            badges = {}
        elif not same and uptime() - self._used > EVENING_GAP:
            lost.update(nation for nation, badge in badges.items() if badge not in present)
        self._keep(table, {one: badge for one, badge in badges.items() if one not in lost})
        return [nation for nation in badges if nation in lost]

    def give(self, table: Table, nation: Nation, badge: str, veiled: bool = False) -> None:
        self._keep(table, {**self.badges, nation: badge}, [badge] * veiled)

    def free(self, table: Table, nation: Nation) -> None:
        self._keep(table, {one: badge for one, badge in self.badges.items() if one is not nation})

    def swap(self, table: Table) -> None:
        self._keep(table, {SWAPPED[at]: badge for at, badge in self.badges.items()})

    def _keep(self, table: Table, badges: dict[Nation, str], veil: Collection[str] = ()) -> None:
        before, key, cards = self._saved, game_key(table), table.position.cards
        games, game = dict(before.games), self.of(table)
        laid = bool(cards and cards.transit)
        begins = key not in games and (table.steps or (veil and laid))
        if game or (begins and (badges or table.seating.secret)):
            # Undone to the deal, no hand holds a secret, so what a phone saw no longer matters.
            sides = dict(game.sides) if game and table.steps else {}
            games[key] = Game(
                badges=badges,
                sides=sides | {badge: FACTION[nation] for nation, badge in badges.items()},
                veiled=frozenset([*veil, *(game.veiled if game else ())] if laid else ()),
            )
        if (key, badges, games) == (before.game, before.badges, before.games):
            return
        games = dict(list(games.items())[-GAMES_KEPT:])
        self._saved = _Saved(game=key, used=time.time(), badges=badges, games=games)
        self._used = uptime()
        if badges or before.badges or games != before.games:
            self._write()

    def _write(self) -> None:
        try:
            if self._path:
                writing.replace(self._path, self._saved.model_dump_json().encode())
            self._warned = False
        except OSError as error:
            if self.badges and not self._warned:
                self._warned = True
                warn(
                    f"{self._path} cannot be saved ({error.strerror}), so after a restart "
                    "everyone must take a chair again. Make that folder writable."
                )


def game_key(table: Table) -> str:
    """Tells one game from another, across restarts."""
    dealer = table.setup.dealer
    return f"{table.setup.started} {dealer.seed if dealer else 'cards'}"
