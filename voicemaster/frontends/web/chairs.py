"""Which phone sits in which chair. It is kept in the state folder, so that it outlasts a restart.

A phone is known by its badge: a random cookie that only the server reads.
"""

import contextlib
import time
from collections.abc import Callable, Collection
from pathlib import Path

from pydantic import BaseModel, ValidationError

from voicemaster.frontends.web.secret import write_privately
from voicemaster.rules.cards import NATIONS, Nation
from voicemaster.system.streams import warn

EVENING_SECONDS = 6 * 3600


class _Saved(BaseModel):
    game: str = ""
    used: float = 0  # when a chair was last taken, or a game begun
    badges: dict[Nation, str] = {}


class Chairs:
    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self._path, self._clock = folder / "web-chairs", clock
        self._saved = _Saved()
        # Nothing is lost with this file: everyone sits down again.
        with contextlib.suppress(OSError, ValidationError):
            self._saved = _Saved.model_validate_json(self._path.read_bytes())

    @property
    def taken(self) -> frozenset[Nation]:
        return frozenset(self._saved.badges)

    def held(self, badge: str) -> tuple[Nation, ...]:
        return tuple(nation for nation in NATIONS if self._saved.badges.get(nation) == badge)

    def take(self, badge: str, nation: Nation) -> str | None:
        """Returns the badge that loses it."""
        loser = self._saved.badges.get(nation)
        self._save(self._saved.badges | {nation: badge}, self._saved.game)
        return loser

    def free(self, nations: Collection[Nation]) -> None:
        if self.taken.intersection(nations):
            kept = {one: badge for one, badge in self._saved.badges.items() if one not in nations}
            self._save(kept, self._saved.game)

    def follow(self, game: str, present: Collection[str]) -> None:
        """Chairs last from game to game. On another evening, those of absent phones are free."""
        if game == self._saved.game:
            return
        badges = self._saved.badges
        if self._clock() - self._saved.used > EVENING_SECONDS:
            badges = {nation: badge for nation, badge in badges.items() if badge in present}
        self._save(badges, game)

    def _save(self, badges: dict[Nation, str], game: str) -> None:
        before, self._saved = self._saved, _Saved(game=game, used=self._clock(), badges=badges)
        if not (badges or before.badges):
            return
        try:
            write_privately(self._path, self._saved.model_dump_json())
        except OSError as error:
            warn(
                f"{self._path} cannot be saved ({error.strerror}), so after a restart everyone "
                "must take a chair again. Make that folder writable."
            )
