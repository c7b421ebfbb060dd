"""Tells systemd that she has started, and goes on telling it for as long as she is well."""

import contextlib
import os
import socket
import threading
from collections.abc import Callable


class Watchdog:
    """Does nothing unless systemd started this process."""

    def __init__(self, healthy: Callable[[], bool]) -> None:
        self._healthy = healthy
        self._address = os.environ.get("NOTIFY_SOCKET", "")
        self._stop = threading.Event()

    def start(self) -> None:
        self._notify("READY=1")
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        ours = os.environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        if self._address and ours and microseconds.isdecimal() and int(microseconds):
            every = int(microseconds) / 1e6 / 3
            threading.Thread(target=self._beat, args=(every,), name="watchdog", daemon=True).start()

    def close(self) -> None:
        self._stop.set()
        self._notify("STOPPING=1")

    def _beat(self, every: float) -> None:
        while not self._stop.wait(every):
            if self._healthy():
                self._notify("WATCHDOG=1")

    def _notify(self, message: str) -> None:
        if not self._address:
            return
        address = "\0" + self._address[1:] if self._address[0] == "@" else self._address
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as out:
            out.settimeout(1)
            out.sendto(message.encode(), address)
