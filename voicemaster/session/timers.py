"""How long she waits before each timeout."""

from collections.abc import Callable, Iterable
from typing import assert_never

from voicemaster.conversation.modes import Timeout
from voicemaster.settings.config import PaceSettings

WHICH_CARD_AFTER = 4.0  # seconds of silence at `reveal`
DOUBT_LAPSES = 8.0
ANSWER_UNDER_WAY = 4.0  # more for a doubt while someone talks; a lively table never stops
JUST_NOW = 5.0


class Timers:
    def __init__(self, pace: PaceSettings, clock: Callable[[], float]) -> None:
        self._pace, self._clock = pace, clock
        self._asked = self._stirred = clock()
        self.spent: set[Timeout] = set()  # each comes once a prompt

    @property
    def just_asked(self) -> bool:
        return self._clock() - self._asked < JUST_NOW

    def asked(self) -> None:
        """She has finished speaking."""
        self._asked = self._stirred = self._clock()

    def stirred(self) -> None:
        """Somebody began to talk, or stopped."""
        self._stirred = self._clock()

    def next(
        self, timeouts: Iterable[Timeout], hearing: bool, talking: bool
    ) -> tuple[float, Timeout] | None:
        """The first of them and when it is due, if she stays silent until then."""
        possible = [Timeout.SLEEP] if not hearing else _OVER_TALK if talking else Timeout
        waiting = (one for one in timeouts if one in possible and one not in self.spent)
        due = ((self._due(one, talking), one) for one in waiting)
        return min(due, key=lambda pair: pair[0], default=None)

    def _due(self, timeout: Timeout, talking: bool) -> float:
        match timeout:
            case Timeout.LAPSE:
                return self._asked + DOUBT_LAPSES + ANSWER_UNDER_WAY * talking
            case Timeout.WHICH_CARD:
                return self._stirred + WHICH_CARD_AFTER
            case Timeout.REMINDER:
                return self._asked + self._pace.reminder
            case Timeout.SLEEP:
                return self._asked + self._pace.sleep
        assert_never(timeout)


_OVER_TALK = [Timeout.SLEEP, Timeout.LAPSE]
