"""Start-up, memory, reply time, recovery and sleep of the real `voicemaster play`. Linux only.

    python -m benchmarks.voice --model DIR [--piper] [start|reply|recover|sleep ...]

It plays on a PulseAudio of its own, with her speaker looped into the room, and takes its times
from a recording of that room.
"""

import argparse
import os
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from scipy.signal import butter, correlate, sosfiltfilt

from tests.support.sound_server import SoundServer
from tests.support.speech import spoken
from tests.support.spoken_game import SpokenGame
from voicemaster.audio.samples import RATE

TURNS = (
    *(("I capture it", "capture"), ("It is weapons", "card:weapons"), ("You are lying", "lie")),
    *(("Merchandise", "card:merchandise"), ("Denounce secret files", "denounce:files")),
    *(("Secret files", "card:files"), ("Let it through", "pass"), ("Secret files", "card:files")),
    *(("Pass", "pass"), ("Weapons", "card:weapons"), ("Capture", "capture")),
    *(("Weapons", "card:weapons"), ("Truth", "truth"), ("Weapons", "card:weapons")),
)


@contextmanager
def table(options, *flags):
    settings = {"voice.engine": "piper"} if options.piper else {}
    with SoundServer() as server, tempfile.TemporaryDirectory() as folder:
        server.start().add_noise(-60)
        room = server.record("room")
        while not len(room):
            time.sleep(0.05)
        with SpokenGame(server, options.model, Path(folder), *flags, settings=settings) as game:
            yield game, room


def family(game):
    pid = game.process.pid
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(int(child) for task in tasks for child in task.read_text().split())]


def megabytes(game):
    """Summed over the game and its workers. RSS counts a shared library in each; PSS once."""
    rows = [Path(f"/proc/{pid}/smaps_rollup").read_text().split() for pid in family(game)]
    rss, pss = (sum(int(r[r.index(key) + 1]) for r in rows) * 1024e-6 for key in ("Rss:", "Pss:"))
    return f"RSS {rss:.0f} MB, PSS {pss:.0f} MB in {len(rows)} processes"


def processor_seconds(game):
    rows = [
        Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in family(game)
    ]
    return sum(int(row[11]) + int(row[12]) for row in rows) / os.sysconf("SC_CLK_TCK")


def first_word(room, start):
    """The first sample of speech since then. The filter leaves out her chime."""
    low = sosfiltfilt(butter(8, 1000, fs=RATE, output="sos"), room.since(start))
    return start + int(np.flatnonzero(np.abs(low) > 0.02)[0])


def spread(values):
    return f"median {statistics.median(values):.2f} s, worst {max(values):.2f} s of {len(values)}"


def start(options):
    ready, waiting = [], []
    for _ in range(5):
        with table(options) as (game, room):
            game.wait_until_listening()
            waiting.append(time.monotonic() - game.began)
            ready.append(room.arrival(first_word(room, 0)) - game.began)
            memory = megabytes(game)
    yield "Launch to her first word, model loaded and microphone open", spread(ready)
    yield "Launch to the end of her opening question", spread(waiting)
    yield "Memory then", memory


def reply(options):
    after_command, after_decision = [], []
    with table(options) as (game, room):
        for words, meaning in TURNS:
            game.wait_until_listening()
            began = len(room)
            game.say(words, meaning)
            decided, said = time.monotonic(), room.since(began)  # her reply can match it too
            time.sleep(1)
            command = spoken(words, "en-us")
            fit = correlate(said, command, "valid")
            end = began + int(np.flatnonzero(fit > 0.98 * fit.max())[-1]) + len(command)
            word = first_word(room, end + RATE // 50)
            after_command.append((word - end) / RATE)
            after_decision.append(room.arrival(word) - decided)
        yield "Decision to first word", spread(after_decision)
        yield "End of command to first word", spread(after_command)
        yield "Commands that had to be said again", game.repeats
        yield f"Memory after {len(TURNS)} commands", megabytes(game)


def recover(options):
    delays = []
    with table(options) as (game, _):
        game.wait_until_listening()
        for outage in (3.0, 3.3, 3.6, 3.9, 4.2):
            seen = len(game.trace)
            game.server.stop()
            time.sleep(outage)
            back = time.monotonic()
            room = game.server.start().record("room")
            game.wait_until_listening(seen)
            delays.append(room.arrival(first_word(room, 0)) - back)
    yield "Sound server started again to her first word", spread(delays)


def sleep(options):
    with table(options, "--box") as (game, _):
        game.say("Genevieve, quit", "quit")
        time.sleep(10)
        used, began = processor_seconds(game), time.monotonic()
        time.sleep(30)
        share = (processor_seconds(game) - used) / (time.monotonic() - began)
    yield "Asleep in a quiet room, all processes", f"{share:.1%} of a core"


def main():
    parts = {part.__name__: part for part in (start, reply, recover, sleep)}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--model", type=Path, required=True)
    parser.add_argument("--piper", action="store_true", help="use the installed Piper voice")
    options = parser.parse_args()
    print("| What | Measured | Load |\n|---|---|---|")
    for name in options.parts or parts:
        for what, figure in parts[name](options):
            print(f"| {what} | {figure} | {os.getloadavg()[0]:.1f} |", flush=True)


if __name__ == "__main__":
    main()
