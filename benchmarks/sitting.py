"""Start-up, resuming and memory in text mode: figures for docs/box.md. Linux only.

python benchmarks/sitting.py
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

PLAY = [sys.executable, "-m", "voicemaster", "play"]
CARDS = ["card:weapons", "card:files", "card:merchandise", "card:counter_spy"]
ANSWERS = {
    "call": ["pass", "capture", "denounce:weapons", "denounce:files"],
    "claim": CARDS,
    "verdict": ["truth", "lie"],
    "reveal": CARDS,
    "confirm": ["yes"],
    "order": ["done", "refuse", *CARDS],
}


def start(mode: str, folder: Path) -> subprocess.Popen:
    command = [*PLAY, mode, "--state-dir", folder]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    )


def seconds_to_first_line(folder: Path) -> float:
    began = time.perf_counter()
    with start("--text", folder) as game:
        game.stdout.readline()
        took = time.perf_counter() - began
        game.communicate()
    return took


def say(game: subprocess.Popen, line: str) -> dict:
    game.stdin.write(line + "\n")
    return json.loads(game.stdout.readline())


def resident_mb(game: subprocess.Popen) -> float:
    status = Path(f"/proc/{game.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        fresh, busy, bare = (Path(scratch, name) for name in ("fresh", "busy", "bare"))
        rng, memory = Random(0), []
        with start("--json", busy) as game:
            now = json.loads(game.stdout.readline())
            for _ in range(1000):
                while now["prompt"] != "over":
                    now = say(game, rng.choice(ANSWERS[now["prompt"]]))
                memory.append(resident_mb(game))
                now = say(game, "new_game")
            while now["turn"] < 4:
                now = say(
                    game, "pass" if now["prompt"] == "call" else rng.choice(ANSWERS[now["prompt"]])
                )
            game.communicate()
        for games in (100, 1000):
            grown = memory[games - 1] / memory[0] - 1
            print(f"memory: {memory[0]:.1f} MB after one game, {grown:+.1%} after {games}")
        files = list(busy.glob("games/*"))
        print(f"a saved game: {median(file.stat().st_size for file in files) / 1000:.1f} kB")
        bare.mkdir()
        shutil.copy(busy / "current.jsonl", bare)
        names = {fresh: "new game", bare: "resumed", busy: f"resumed beside {len(files)} games"}
        runs = [[seconds_to_first_line(folder) for folder in names] for _ in range(15)]
        for name, times in zip(names.values(), zip(*runs, strict=True), strict=True):
            print(f"text mode ready, {name}: median {median(times):.3f} s")


if __name__ == "__main__":
    main()
