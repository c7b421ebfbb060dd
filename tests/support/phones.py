"""The real `voicemaster play --text --web` on loopback, and a real Chromium to point at it."""

import json
import re
import shutil
import subprocess
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from tests.support.command import VOICEMASTER

PHONE = {"viewport": {"width": 360, "height": 660}, "has_touch": True, "is_mobile": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}, "has_touch": True}
QUIET = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


class Host:
    """One run of the program. Runs that are given the same folder share their state."""

    def __init__(self, folder, *flags, port=0):
        self.state = folder / "state"
        self._errors, self._trace = folder / "stderr", folder / "trace"
        self._trace.write_text("")
        command = [*VOICEMASTER, "play", "--text", "--web"]
        command += ["--host", "127.0.0.1", "--port", port, "--state-dir", self.state]
        command += ["--trace", self._trace, *flags]
        with self._errors.open("w") as errors:
            self.process = subprocess.Popen(
                list(map(str, command)),
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                text=True,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        if "--box" in self.process.args:  # which reads no keyboard
            self.process.terminate()
        try:
            self.process.wait(10)
        finally:
            self.process.kill()

    @property
    def errors(self):
        return self._errors.read_text()

    @property
    def url(self):
        return until(lambda: re.search(r"http://\S+/\n", self.errors))[0].strip()

    @property
    def port(self):
        return int(re.search(r":(\d+)/", self.url)[1])

    @property
    def trace(self):
        return [json.loads(line) for line in self._trace.read_text().split("\n")[:-1]]

    @property
    def heard(self):
        return [entry["heard"] for entry in self.trace if entry.get("heard")]

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def play(self, *meanings):
        """Type these, and wait until each has been heard."""
        count = len(self.heard) + len(meanings)
        self.type(*meanings)
        until(lambda: len(self.heard) >= count)


def dial(url, **options):
    """The page's WebSocket, without the page."""
    return connect(url.replace("http", "ws", 1) + "live", proxy=None, **options)


def view_on(line, wanted=lambda view: True):
    """The next view that is as wanted."""
    deadline = time.monotonic() + 20
    while True:
        view = json.loads(line.recv(deadline - time.monotonic())).get("view")
        if view and wanted(view):
            return view


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "Chromium is not on PATH. ./scripts/test installs it."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()
