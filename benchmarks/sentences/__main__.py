"""Typed sentences, talk, speed and the cost of fitting: figures for docs/understanding.md.

python -m benchmarks.sentences [--misses] [--cost] [--list FILE.tsv] [--talk FILE.txt]

Both lists here are model-written and model-labelled. Work on the misses of tuning.tsv; those of
held-out.tsv are never shown, and none of its sentences may be added to lines/.
"""

import argparse
import csv
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from voicemaster.language.context import Context
from voicemaster.language.meanings import reported
from voicemaster.understanding.phrases import load_phrases
from voicemaster.understanding.readings import Command, Doubt
from voicemaster.understanding.understand import understand, understand_speech

BOOKS = {language: load_phrases(language) for language in ("en", "fr")}
ANSWERS_ONLY = ("help", "score", "advice", "repeat")


class Row(NamedTuple):
    part: str
    lang: str
    kind: str
    prompt: str
    meaning: str  # "a|b" takes either
    words: str


def listed_rows(path):
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            yield Row(path.name, **row)


def heard(reading):
    return ":".join(reported(reading.meaning).values()) if isinstance(reading, Command) else ""


def score(rows, show_misses):
    tallies, seconds = defaultdict(Counter), []
    for row in rows:
        began = time.process_time()
        reading = understand(BOOKS[row.lang], row.words, Context(row.prompt))
        seconds.append(time.process_time() - began)
        got = heard(reading)
        # Typed talk may be answered as a question, so long as it makes no move.
        right = got in row.meaning.split("|") or (
            row.kind == "talk" and got.startswith(ANSWERS_ONLY)
        )
        kind = "question" if row.kind == "request" else row.kind
        tallies[row.part, row.lang, kind].update(
            all=1, right=right, wrong=bool(got) and not right, asked=isinstance(reading, Doubt)
        )
        if show_misses and not right and row.part == "tuning.tsv":
            print(f"{row.prompt}  {row.meaning or 'nothing'}  {reading}", file=sys.stderr)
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
        readings = [understand_speech(BOOKS["en"], line, Context(prompt)) for line in lines]
        moves = sum(bool(heard(one)) for one in readings)
        asked = sum(isinstance(one, Doubt) for one in readings)
        print(f"{path.name} at {prompt}: {moves} moves and {asked} doubts in {len(lines)} lines")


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
    parser.add_argument("--misses", action="store_true", help="list those of tuning.tsv")
    parser.add_argument("--cost", action="store_true", help="time the fit and the start (Linux)")
    parser.add_argument("--list", type=Path, help="columns: lang, prompt, words, meaning, kind")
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
