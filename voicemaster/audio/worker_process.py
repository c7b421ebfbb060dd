"""Starts a worker, talks to it, and kills it when it is late."""

import contextlib
import json
import subprocess
import sys
import threading
import time
from typing import Any

from voicemaster.audio.workers.wire import Message, pack, receive

_WATCH_SECONDS = 0.25


class WorkerProcess:
    def __init__(self, module: str, argument: dict[str, Any]) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, json.dumps(argument)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for the game, which then closes the pipe
        )
        self.late = False
        self._deadline: float | None = None
        self._writing = threading.Lock()
        threading.Thread(target=self._watch, name=f"watch-{module}", daemon=True).start()

    def send(self, kind: Message, body: bytes = b"") -> None:
        """A worker that has gone is noticed by whoever reads from it."""
        assert self._process.stdin
        with self._writing, contextlib.suppress(OSError, ValueError):
            self._process.stdin.write(pack(kind, body))
            self._process.stdin.flush()

    def receive(self, seconds: float) -> tuple[Message, bytes] | None:
        """The next message. None if the worker has gone, or was killed for taking longer."""
        assert self._process.stdout
        self._deadline = time.monotonic() + seconds
        try:
            return receive(self._process.stdout)
        except (OSError, ValueError):
            return None
        finally:
            self._deadline = None

    def kill(self) -> None:
        """Safe from any thread: it ends a `receive` or a `send` under way."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(2)
        for pipe in (self._process.stdin, self._process.stdout):
            assert pipe
            with contextlib.suppress(OSError):
                pipe.close()

    def _watch(self) -> None:
        strikes = 0
        while self._process.poll() is None:
            time.sleep(_WATCH_SECONDS)
            deadline = self._deadline
            # Late twice running, since after Ctrl-Z it is the game that was away, not the worker.
            strikes = strikes + 1 if deadline and time.monotonic() > deadline else 0
            if strikes == 2:
                self.late = True
                self.kill()
