"""All that phones are sent, and all that is taken from them. It knows no socket.

Each phone is sent its whole view whenever that may have changed, so catching up needs no history.
A phone sends:

    {"tap": MEANING, "ticket": N}
    {"action": "sit" | "replace" | "name", "nation": NATION, "name": TEXT}
    {"action": "leave", "nation": NATION}
    {"request": N, "yes": true or false}
"""

import json
import secrets
import time
from collections import deque
from collections.abc import Callable, Collection
from typing import NamedTuple

from voicemaster.art.words import Words
from voicemaster.frontends.web.transcript import Transcript
from voicemaster.frontends.web.view import heard, view
from voicemaster.frontends.web.viewer import Viewer
from voicemaster.language.meanings import Chair, Steer, parse
from voicemaster.rules.cards import NATIONS, Nation
from voicemaster.session.inputs import (
    Connected,
    Consents,
    Input,
    Named,
    Passes,
    Sits,
    Stands,
    Tapped,
)
from voicemaster.session.ports import Update
from voicemaster.session.seats import Refused
from voicemaster.session.snapshot import Snapshot
from voicemaster.settings import names
from voicemaster.system.errors import BadInput

UNDO_SECONDS = 2  # another phone's undo as soon as this was meant for the same slip
PENDING_TAPS = 256
STALE = '{"stale": true}'


class Misuse(Exception):
    """The page never sends this."""


class News(NamedTuple):
    changed: bool = False  # the views may have
    told: tuple[tuple[str, str], ...] = ()  # a badge, and a message for that phone alone


class Room:
    def __init__(
        self,
        snapshot: Snapshot,
        post: Callable[[Input], None],
        words_in: Callable[[str], Words],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._snapshot, self._post, self._words_in = snapshot, post, words_in
        self._clock = clock
        self._run = secrets.token_hex(4)  # tells a phone that the program was restarted
        self._transcript = Transcript()
        self._heard: str | None = None
        self._messages: dict[str, str] = {}  # by badge; the onlookers share one
        self._taps: deque[tuple[Tapped, str]] = deque(maxlen=PENDING_TAPS)
        self._undone_by, self._undone_at = "", float("-inf")

    @property
    def words(self) -> Words:
        return self._words_in(self._snapshot.language)

    def message(self, badge: str) -> str:
        badge = badge if self._snapshot.seats.knows(badge) else ""
        if badge not in self._messages:
            transcript = self._transcript
            said = [line["text"] for line in transcript.captions]
            shown = view(Viewer(self._snapshot, badge), self.words, said) | {
                "run": self._run,
                "heard": self._heard,
                "captions": transcript.captions,
                "asked": transcript.asked,
                "speeches": list(transcript.speeches),
            }
            self._messages[badge] = json.dumps({"view": shown}, separators=(",", ":"))
        return self._messages[badge]

    def publish(self, update: Update) -> News:
        before, self._snapshot = (self._snapshot, self._heard), update.snapshot
        if decision := update.decision:
            self._heard = heard(decision, self._snapshot, self.words) if update.spoken else None
        changed = self._transcript.add(update) or before != (self._snapshot, self._heard)
        if changed:
            self._messages.clear()
        late = ((badge, STALE) for tap, badge in self._taps if tap is update.late_tap)
        return News(changed, (*late, *(self._refusal(*one) for one in update.told)))

    def connected(self, badges: Collection[str]) -> None:
        self._post(Connected(frozenset(badges)))

    def take(self, badge: str, message: object) -> News:
        told = None
        match message:
            case {"tap": str(meaning), "ticket": int(ticket)}:
                told = self._tap(badge, meaning, ticket)
            case {"request": int(number), "yes": bool(yes)}:
                self._post(Consents(badge, number, yes))
            case {"action": "leave", "nation": str(nation)} if nation in NATIONS:
                self._post(Stands(badge, Nation(nation)))
            case {
                "action": "sit" | "replace" | "name" as action,
                "nation": str(nation),
                "name": str(name),
            } if nation in NATIONS:
                told = self._sit(badge, action, Nation(nation), name)
            case _:
                raise Misuse
        return News(told=(told,) if told else ())

    def _tap(self, badge: str, meaning_id: str, ticket: int) -> tuple[str, str] | None:
        viewer, meaning = Viewer(self._snapshot, badge), parse(meaning_id)
        if isinstance(meaning, Chair) and meaning.computer and self._snapshot.seating.secret:
            self._post(Passes(badge, meaning.nation))
            return None
        if not (meaning and ticket == self._snapshot.ticket and viewer.may_tap(meaning)):
            return badge, STALE
        if meaning in (Steer.UNDO, Steer.UNDO_TURN):
            if badge != self._undone_by and self._clock() < self._undone_at + UNDO_SECONDS:
                return self._refusal(badge, Refused.UNDONE)
            self._undone_by, self._undone_at = badge, self._clock()
        self._taps.append((tap := Tapped(meaning, ticket, viewer.chair), badge))
        self._post(tap)
        return None

    def _sit(self, badge: str, action: str, nation: Nation, text: str) -> tuple[str, str] | None:
        """Where hands are private, only its holder names a chair."""
        try:
            name = names.given(text)
        except BadInput:
            return self._refusal(badge, Refused.NAME)
        if not self._snapshot.seating.secret or nation in self._snapshot.seats.held(badge):
            if name != self._snapshot.players.get(nation, ""):
                self._post(Named(nation, name))
        elif action == "name":
            return self._refusal(badge, Refused.TAKEN)
        else:
            self._post(Sits(badge, nation, name, knowingly=action == "replace"))
        return None

    def _refusal(self, badge: str, why: Refused) -> tuple[str, str]:
        return badge, json.dumps({"refused": self.words(f"refused.{why}", most=names.MAX_NAME)})
