"""Runs uvicorn on a thread of its own, within limits, so that no phone can hold up the game."""

import asyncio
import contextlib
import logging
import socket
import threading
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from voicemaster.frontends.web.exchange import Exchange
from voicemaster.session.ports import Update

MAX_MESSAGE = 1024  # bytes from a phone
MAX_CALLERS = 128  # connections that are not, or not yet, a phone's WebSocket
CALLER_SECONDS = 15  # how long one of those may last
PING_SECONDS = 5  # a phone whose battery died holds its chair until two of these pass


class Server:
    """To the session it is a screen."""

    def __init__(self, app: ASGIApp, door: socket.socket, exchange: Exchange) -> None:
        # Whatever arrives from the network, the table's terminal stays clean.
        logger = logging.getLogger("uvicorn")
        logger.handlers, logger.propagate = [logging.NullHandler()], False
        config = uvicorn.Config(
            app,
            http=_limited_protocol(),
            ws="websockets-sansio",
            ws_max_size=MAX_MESSAGE,
            ws_per_message_deflate=False,
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PING_SECONDS,
            backlog=MAX_CALLERS,
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        self._exchange = exchange
        self._uvicorn = uvicorn.Server(config)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, args=(door,), name="web", daemon=True)
        self._thread.start()

    def show(self, update: Update) -> None:
        with contextlib.suppress(RuntimeError):  # closed
            self._loop.call_soon_threadsafe(self._exchange.publish, update)

    def close(self) -> None:
        self._uvicorn.should_exit = True
        self._thread.join(timeout=3)

    def _run(self, door: socket.socket) -> None:
        with door, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._uvicorn.serve([door]))


def _limited_protocol() -> type[H11Protocol]:
    callers: dict[H11Protocol, asyncio.TimerHandle] = {}  # oldest first

    class Limited(H11Protocol):
        """Uvicorn's own limit lets idle connections lock the table out. Here the oldest goes."""

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            callers[self] = self.loop.call_later(CALLER_SECONDS, transport.abort)
            if len(callers) > MAX_CALLERS:
                oldest = next(iter(callers))
                _forget(oldest)
                oldest.transport.abort()

        def handle_websocket_upgrade(self, event: Any) -> None:
            _forget(self)
            super().handle_websocket_upgrade(event)

        def connection_lost(self, exc: Exception | None) -> None:
            _forget(self)
            super().connection_lost(exc)

    def _forget(caller: H11Protocol) -> None:
        if timer := callers.pop(caller, None):
            timer.cancel()

    return Limited
