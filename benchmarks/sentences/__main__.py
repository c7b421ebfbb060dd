"""Sentences, breaths, talk, speed and the cost of fitting: figures for docs/understanding.md.

python -m benchmarks.sentences [--misses] [--cost] [--list FILE.tsv] [--talk FILE.txt]

The lists here are model-written and model-labelled. Work on the misses of the tuning ones. Those of
the held-out ones are never shown, and none of their sentences may be added to lines/.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median, quantiles

from benchmarks.sentences.rows import BOOKS, decided, listed_rows, outcome
from voicemaster.language.context import Context
from voicemaster.listening.decision import Act, Ask
from voicemaster.listening.words import decide_spoken


def score(rows, show_misses):
    tallies, seconds = defaultdict(Counter), []
    for row in rows:
        began = time.process_time()
        decision = decided(row)
        seconds.append(time.process_time() - began)
        result = outcome(row, decision)
        tallies[row.part, row.lang, row.kind].update(["all", result])
        if show_misses and result != "right" and row.part.startswith("tuning"):
            print(
                f"{result}  {row.scene}  {row.meanings or 'nothing'}  {decision}", file=sys.stderr
            )
    print("| Sentences | | Kind | Count | Right | Taken for something else | Asked about |")
    for group, tally in sorted(tallies.items()):
        cells = *group, tally["all"], f"{tally['right'] / tally['all']:.0%}"
        print("", *cells, tally["wrong"], tally["asked"], "", sep=" | ")
    print(
        f"An answer: median {median(seconds) * 1000:.1f} ms, "
        f"99th percentile {quantiles(seconds, n=100)[-1] * 1000:.1f} ms, "
        f"slowest (one that loads something) {max(seconds) * 1000:.0f} ms"
    )


def talk(path):
    """Every command in it is a false one."""
    lines = path.read_text(encoding="utf-8").splitlines()
    for prompt in ("call", "claim", "verdict", "reveal"):
        counts = Counter(type(decide_spoken(BOOKS["en"], line, Context(prompt))) for line in lines)
        print(f"{path.name} at {prompt}: {counts[Act]} moves, {counts[Ask]} doubts in {len(lines)}")


def cost():
    """Processor time of a text game with no input, on the first run and on later ones."""
    for language in BOOKS:
        with tempfile.TemporaryDirectory() as home:
            first, *later = (_play(language, home) for _ in range(6))
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        print(
            f"{language}: first start {first:.1f} s and {peak:.0f} MB, then {median(later):.2f} s"
        )


def _play(language, home):
    flags = ["play", "--text", "--lang", language, "--state-dir", home]
    before = sum(os.times()[2:4])
    subprocess.run(
        [sys.executable, "-m", "voicemaster", *flags],
        input=b"",
        capture_output=True,
        check=True,
        env=os.environ | {"XDG_CACHE_HOME": home},
    )
    return sum(os.times()[2:4]) - before


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="list those of the tuning lists")
    parser.add_argument("--cost", action="store_true", help="time the fit and the start (Linux)")
    parser.add_argument("--list", type=Path, help="with the columns of either list here")
    parser.add_argument("--talk", type=Path, help="English lines, none meant for her")
    args = parser.parse_args()
    lists = [*sorted(Path(__file__).parent.glob("*.tsv")), *filter(None, [args.list])]
    score([row for path in lists for row in listed_rows(path)], args.misses)
    if args.talk:
        talk(args.talk)
    if args.cost:
        cost()


if __name__ == "__main__":
    main()
