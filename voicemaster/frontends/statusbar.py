"""In voice mode on a terminal: a line to type on, above the score and the microphone's level."""

import contextlib
import sys
import threading
from collections.abc import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.patch_stdout import patch_stdout
from prompt_toolkit.styles import Style

from voicemaster.frontends.terminal import heard, score_lines
from voicemaster.session.inputs import Leave, Skip, Typed
from voicemaster.session.ports import Update
from voicemaster.session.session import Session
from voicemaster.system.streams import can_show

METER_CELLS, METER_FLOOR = 20, -70.0  # dBFS
_COLOURS = {"": "bold", "red": "fg:ansired", "bright_blue": "fg:ansibrightblue"}


class StatusBar:
    def __init__(self, session: Session, level: Callable[[], float | None]) -> None:
        self._session, self._level = session, level
        self._cells = "█·" if can_show("█·", sys.stdout) else "#."
        self._prompt: PromptSession[str] = PromptSession(
            "> ",
            bottom_toolbar=self._bar,
            refresh_interval=0.15,
            style=Style.from_dict({"bottom-toolbar": "noreverse"}),
        )
        self._thread = threading.Thread(target=self._read, name="keyboard", daemon=True)
        self._cleanup = contextlib.ExitStack()
        self._closing = False
        self._heard = ""
        session.attach(self)

    def show(self, update: Update) -> None:
        if update.decision and update.spoken:
            self._heard = heard(self._session.bank, update.snapshot, update.decision)

    def start(self) -> None:
        self._cleanup.enter_context(patch_stdout(raw=True))
        self._thread.start()

    def close(self) -> None:
        """Give the terminal back as it was."""
        self._closing, app = True, self._prompt.app
        for _ in range(20):
            if not self._thread.is_alive():
                break
            if app.is_running and app.loop:
                with contextlib.suppress(RuntimeError):
                    app.loop.call_soon_threadsafe(self._stop)
            self._thread.join(0.1)
        self._cleanup.close()

    def _stop(self) -> None:
        app = self._prompt.app
        if app.is_running and not app.is_done:
            app.erase_when_done = True
            app.exit(exception=EOFError)

    def _read(self) -> None:
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            while not self._closing:
                text = self._prompt.prompt(handle_sigint=False)
                self._session.post(Typed(text) if text.strip() else Skip())
        self._session.post(Leave())

    def _bar(self) -> StyleAndTextTuples:
        bank, snapshot, level = self._session.bank, self._session.snapshot, self._level()
        bar: StyleAndTextTuples = [
            (_COLOURS[colour], text + "\n") for text, colour in score_lines(bank, snapshot)
        ]
        if level is None:
            bar.append(("fg:ansiyellow", bank.text("screen.no_microphone")))
        else:
            lit = round(METER_CELLS * max(0.0, min(1.0, 1 - level / METER_FLOOR)))
            meter = self._cells[0] * lit + self._cells[1] * (METER_CELLS - lit)
            colour = "fg:ansigreen" if snapshot.listening else "fg:ansibrightblack"
            bar.append((colour, f"{bank.text('screen.microphone')} {meter}"))
        return [*bar, ("fg:ansibrightblack", f"  {bank.text('screen.keys')}\n{self._heard}")]
