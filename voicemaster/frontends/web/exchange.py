"""The phones' lines to the room. Everything here runs on the server's thread.

A slow phone simply skips to the latest view. Besides what the room takes, a phone sends
{"aloud": true or false} as it starts and stops reading her lines.
"""

import asyncio
import contextlib
import json
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from starlette.websockets import WebSocket, WebSocketDisconnect

from voicemaster.frontends.web.room import Misuse, News, Room
from voicemaster.frontends.web.secret import Secret
from voicemaster.session.inputs import Aloud, Input
from voicemaster.session.ports import Update

MAX_PHONES = 64
MAX_RATE = 30  # messages in a second from one phone
BEAT_SECONDS = 2  # a phone that gets nothing for several of these calls back
STALL_SECONDS = 10
ALOUD_SECONDS = 30  # a phone that never says it has finished must not deafen her
# Why a line was closed. The page knows the first two.
SHUT_OUT, FULL, MISUSED = 4403, 4503, 1008


@dataclass(eq=False)
class Phone:
    line: WebSocket
    key: str  # the secret that it came with
    badge: str
    outdated: bool = True  # it has yet to be sent the latest view
    told: deque[str] = field(default_factory=lambda: deque(maxlen=MAX_RATE))
    stirred: asyncio.Event = field(default_factory=asyncio.Event)


class Exchange:
    def __init__(self, room: Room, post: Callable[[Input], None], secret: Secret) -> None:
        self._room, self._post, self._secret = room, post, secret
        self._phones: set[Phone] = set()
        self._reading: dict[Phone, asyncio.TimerHandle] = {}

    def publish(self, update: Update) -> None:
        self._spread(self._room.publish(update))

    async def serve(self, phone: Phone) -> None:
        with contextlib.suppress(WebSocketDisconnect, OSError, RuntimeError):  # it has gone
            await phone.line.accept()
            code = await self._talk(phone) if len(self._phones) < MAX_PHONES else FULL
            await asyncio.wait_for(phone.line.close(code), STALL_SECONDS)

    def _spread(self, news: News) -> None:
        for phone in self._phones:
            phone.outdated |= news.changed
            phone.told.extend(told for badge, told in news.told if badge == phone.badge)
            if phone.outdated or phone.told:
                phone.stirred.set()

    async def _talk(self, phone: Phone) -> int:
        self._phones.add(phone)
        self._room.connected({one.badge for one in self._phones})
        tasks = [asyncio.create_task(side(phone)) for side in (self._tell, self._listen)]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            return done.pop().result()
        finally:
            self._phones.remove(phone)
            self._room.connected({one.badge for one in self._phones})
            self._aloud(phone, False)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _tell(self, phone: Phone) -> int:
        while self._secret.admits(phone.key):
            messages = [self._room.message(phone.badge)] if phone.outdated else []
            messages += phone.told
            phone.outdated = False
            phone.told.clear()
            phone.stirred.clear()
            async with asyncio.timeout(STALL_SECONDS):
                for message in messages or ["{}"]:
                    await phone.line.send_text(message)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(BEAT_SECONDS):
                    await phone.stirred.wait()
        return SHUT_OUT

    async def _listen(self, phone: Phone) -> int:
        arrivals: deque[float] = deque(maxlen=MAX_RATE)
        while True:
            text = (await phone.line.receive()).get("text")
            if not self._secret.admits(phone.key):
                return SHUT_OUT
            arrivals.append(time.monotonic())
            if len(arrivals) == MAX_RATE and arrivals[-1] - arrivals[0] < 1:
                return MISUSED
            match _parse(text):
                case {"aloud": bool(active)}:
                    self._aloud(phone, active)
                case message:
                    try:
                        self._spread(self._room.take(phone.badge, message))
                    except Misuse:
                        return MISUSED

    def _aloud(self, phone: Phone, active: bool) -> None:
        before = bool(self._reading)
        if timer := self._reading.pop(phone, None):
            timer.cancel()
        if active:
            loop = asyncio.get_running_loop()
            self._reading[phone] = loop.call_later(ALOUD_SECONDS, self._aloud, phone, False)
        if bool(self._reading) != before:
            self._post(Aloud(not before))


def _parse(text: str | None) -> object:
    try:
        return json.loads(text or "")
    except (ValueError, RecursionError):
        return None
