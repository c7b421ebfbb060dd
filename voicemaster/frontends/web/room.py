"""All that phones are sent, and all that is taken from them. It knows no socket.

Each phone is sent its whole view whenever that may have changed, so catching up needs no history.
A phone sends:

    {"tap": MEANING, "ticket": N}
    {"action": "sit" | "replace" | "name", "nation": NATION, "name": TEXT}
    {"action": "leave", "nation": NATION}
"""

import json
import secrets
import time
from collections import deque
from collections.abc import Callable, Collection
from typing import NamedTuple

from voicemaster.art.words import Words
from voicemaster.frontends.web.chairs import Chairs
from voicemaster.frontends.web.transcript import Transcript
from voicemaster.frontends.web.view import view
from voicemaster.frontends.web.viewer import Refused, Viewer
from voicemaster.language.meanings import Steer, parse
from voicemaster.rules.cards import NATIONS, Nation
from voicemaster.session.inputs import Input, Named, Seated, Tapped
from voicemaster.session.ports import Update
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
    told: tuple[str, str] | None = None  # a badge, and a message for that phone alone


class Room:
    def __init__(
        self,
        snapshot: Snapshot,
        post: Callable[[Input], None],
        words_in: Callable[[str], Words],
        chairs: Chairs,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._snapshot, self._post, self._words_in = snapshot, post, words_in
        self._chairs, self._clock = chairs, clock
        self._run = secrets.token_hex(4)  # tells a phone that the program was restarted
        self._transcript = Transcript()
        self._messages: dict[tuple[Nation, ...], str] = {}  # by the chairs held
        self._taps: deque[tuple[Tapped, str]] = deque(maxlen=PENDING_TAPS)
        self._undone_by, self._undone_at = "", float("-inf")

    @property
    def words(self) -> Words:
        return self._words_in(self._snapshot.language)

    def message(self, badge: str) -> str:
        viewer = self._viewer(badge)
        if viewer.own not in self._messages:
            shown = view(viewer, self.words)
            shown |= {"run": self._run, "speeches": list(self._transcript.speeches)}
            self._messages[viewer.own] = json.dumps({"view": shown}, separators=(",", ":"))
        return self._messages[viewer.own]

    def publish(self, update: Update, present: Collection[str] = ()) -> News:
        """`present` are the badges of the phones that are connected."""
        before, self._snapshot = (self._snapshot, self._chairs.taken), update.snapshot
        self._chairs.follow(update.snapshot.game, present)
        self._chairs.free(update.snapshot.seating.computer)
        changed = self._transcript.add(update) or before != (self._snapshot, self._chairs.taken)
        if changed:
            self._messages.clear()
        late = ((badge, STALE) for tap, badge in self._taps if tap is update.late_tap)
        return News(changed, next(late, None))

    def take(self, badge: str, message: object) -> News:
        match message:
            case {"tap": str(meaning), "ticket": int(ticket)}:
                return self._tap(badge, meaning, ticket)
            case {"action": "leave", "nation": str(nation)} if nation in NATIONS:
                self._chairs.free({Nation(nation)}.intersection(self._chairs.held(badge)))
                self._messages.clear()
                return News(changed=True)
            case {
                "action": "sit" | "replace" | "name" as action,
                "nation": str(nation),
                "name": str(name),
            } if nation in NATIONS:
                return self._sit(badge, action, Nation(nation), name)
        raise Misuse

    def _viewer(self, badge: str) -> Viewer:
        if not self._snapshot.seating.secret:
            return Viewer(self._snapshot)
        return Viewer(self._snapshot, self._chairs.held(badge), self._chairs.taken)

    def _tap(self, badge: str, meaning_id: str, ticket: int) -> News:
        viewer, meaning = self._viewer(badge), parse(meaning_id)
        if not (meaning and ticket == self._snapshot.ticket and viewer.may_tap(meaning)):
            return News(told=(badge, STALE))
        if meaning in (Steer.UNDO, Steer.UNDO_TURN):
            if badge != self._undone_by and self._clock() < self._undone_at + UNDO_SECONDS:
                return News(told=self._refusal(badge, Refused.UNDONE))
            self._undone_by, self._undone_at = badge, self._clock()
        self._taps.append((tap := Tapped(meaning, ticket, viewer.chair), badge))
        self._post(tap)
        return News()

    def _sit(self, badge: str, action: str, nation: Nation, text: str) -> News:
        """Between rivals, only its holder names a chair."""
        viewer = self._viewer(badge)
        try:
            name = names.given(text)
        except BadInput:
            return News(told=self._refusal(badge, Refused.NAME))
        moves_in = self._snapshot.seating.secret and nation not in viewer.own
        # Nobody loses a chair unless the newcomer knew it to be taken.
        wanted = action == "replace" or (action == "sit" and nation in viewer.free)
        if refused := viewer.barred_from(nation) or (moves_in and not wanted and Refused.TAKEN):
            return News(told=self._refusal(badge, refused))
        if name != self._snapshot.players.get(nation, ""):
            self._post(Named(nation, name))
        if not moves_in:
            return News()
        loser = self._chairs.take(badge, nation)
        self._post(Seated(nation, replaced=loser is not None))
        self._messages.clear()
        return News(True, self._refusal(loser, Refused.LOST) if loser else None)

    def _refusal(self, badge: str, why: Refused) -> tuple[str, str]:
        return badge, json.dumps({"refused": self.words(f"refused.{why}", most=names.MAX_NAME)})
