"""How long she waits, and what she does when nobody answers."""

from collections.abc import Callable
from typing import Literal

from voicemaster.config import PaceSettings
from voicemaster.session.host import Host

WHICH_CARD_AFTER = 4.0  # seconds of silence at `reveal`
DOUBT_LAPSES = 8.0  # an unanswered "Did you say…?" was table talk after all
JUST_NOW = 5.0

Nudge = Literal["sleep", "drop_doubt", "which_card", "reminder"]


class Patience:
    def __init__(self, pace: PaceSettings, sleeps: bool, clock: Callable[[], float]) -> None:
        self._pace, self._sleeps, self._clock = pace, sleeps, clock
        self._asked = self._stirred = clock()
        self._spent: set[str] = set()

    @property
    def just_asked(self) -> bool:
        return self._clock() - self._asked < JUST_NOW

    def asked(self) -> None:
        """She has finished speaking."""
        self._asked = self._stirred = self._clock()

    def stirred(self) -> None:
        """Somebody began to talk, or stopped."""
        self._stirred = self._clock()

    def new_prompt(self) -> None:
        self._spent.clear()

    def first_time(self, what: str) -> bool:
        """She says each kind of nudge once a prompt."""
        fresh = what not in self._spent
        self._spent.add(what)
        return fresh

    def next_nudge(self, host: Host, hears_silence: bool) -> tuple[float, Nudge] | None:
        """When it is due, if she stays silent until then."""
        if host.stage == "asleep":
            return None
        due: list[tuple[float, Nudge]] = []
        if self._sleeps:
            due.append((self._asked + self._pace.sleep, "sleep"))
        prompt = host.situation().prompt
        if hears_silence and prompt not in ("paused", "over"):
            if host.question and host.question.about == "doubt":
                due.append((self._asked + DOUBT_LAPSES, "drop_doubt"))
            elif prompt == "reveal" and "which_card" not in self._spent:
                due.append((self._stirred + WHICH_CARD_AFTER, "which_card"))
            elif "reminder" not in self._spent:
                due.append((self._asked + self._pace.reminder, "reminder"))
        return min(due, default=None)
