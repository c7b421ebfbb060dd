"""The real `voicemaster play` on a sound server, followed through its trace."""

import json
import subprocess
import sys
import time

from tests.support.speech import spoken

PATIENCE = 60  # seconds for her to start, or to get through a speech
TRIES = 3
# By name, so that a real sound card never stands in while the server is down.
SETTINGS = {"devices.microphone": "pulse", "devices.speaker": "pulse", "voice.engine": "pyttsx3"}


def write_config(folder, settings=None):
    lines = (
        f"{key} = {json.dumps(value)}\n" for key, value in (SETTINGS | (settings or {})).items()
    )
    (path := folder / "config.toml").write_text("".join(lines))
    return path


class SpokenGame:
    def __init__(self, server, model_dir, folder, *flags, settings=None, under=()):
        self.server, self.repeats = server, 0
        self._trace, self._screen = folder / "trace.jsonl", folder / "screen.txt"
        self._trace.write_text("")
        command = [*under, sys.executable, "-m", "voicemaster", "play", "--new"]
        command += ["--model", model_dir, "--state-dir", folder / "state", "--trace", self._trace]
        command += ["--no-interventions", "--config", write_config(folder, settings), *flags]
        with self._screen.open("w") as screen:
            self.began = time.monotonic()
            self.process = subprocess.Popen(
                command, env=server.env, stdin=subprocess.PIPE, stdout=screen, stderr=screen
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    @property
    def trace(self):
        return [json.loads(line) for line in self._trace.read_text().split("\n")[:-1]]

    @property
    def screen(self):
        """All that the terminal has shown, on one line."""
        return " ".join(self._screen.read_text().split())

    @property
    def heard(self):
        return [entry["heard"] for entry in self.trace if entry.get("heard")]

    @property
    def state(self):
        return next(entry for entry in reversed(self.trace) if "prompt" in entry)

    def comes_true(self, condition, seconds):
        deadline = time.monotonic() + seconds
        while not condition():
            assert self.process.poll() is None, f"She has left. {self.screen}"
            if time.monotonic() > deadline:
                return False
            time.sleep(0.005)
        return True

    def wait_for(self, condition):
        assert self.comes_true(condition, PATIENCE), self._screen.read_text()

    def wait_until_listening(self, since=0):
        """`since` is a length of the trace, after which she must have said so."""
        self.wait_for(lambda: self.trace[since:][-1:] == [{"listening": True}])

    def insist(self, samples, taken):
        """Speak the moment that she listens, and again if she did not take it, as people do.

        On a busy machine the last of her echo gets through, and what overlaps it is dropped.
        """
        for _ in range(TRIES):
            self.wait_until_listening()
            self.server.speak(samples)
            if self.comes_true(taken, 5):
                return
            self.repeats += 1
        raise AssertionError(self._screen.read_text())

    def say(self, text, meaning, voice="en-us"):
        before = len(self.heard)
        self.insist(spoken(text, voice), lambda: len(self.heard) > before)
        assert self.heard[before:] == [meaning], self._screen.read_text()

    def type(self, text):
        self.process.stdin.write(f"{text}\n".encode())
        self.process.stdin.flush()
