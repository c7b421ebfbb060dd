"""python -m benchmarks.hearing SPEECH_DIR --model DIR [--plot FILE] [--only PART...]"""

import argparse
import sys
import time
from pathlib import Path

import numpy as np
import psutil
from rich.console import Console
from rich.progress import track

from benchmarks.hearing.listeners import Ours, PocketSphinx, VoskGrammar, VoskOpen, Whisper
from benchmarks.hearing.material import RATE, Material
from benchmarks.hearing.report import Trial, plot, table
from voicemaster.language.context import Context
from voicemaster.understanding.phrases import load_phrases
from voicemaster.understanding.readings import Command, Doubt

PARTS = ("unseen", "clips", "natural", "amid", "twins", "talk", "idle", "others")
COMPARED = ("clips, table", "clips, lively", "people, table")
EVERY = 3  # the slow recognisers get every third clip


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("speech", type=Path, help="recordings: see docs/hearing.md")
    parser.add_argument("--model", type=Path, default=Path(".cache/test-model"))
    parser.add_argument("--plot", type=Path, help="where to draw the comparison")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    args = parser.parse_args()
    material, phrases = Material(args.speech), load_phrases("en")
    ours, plain = Ours(args.model, phrases), VoskGrammar(args.model, phrases)
    sets = {}
    if "unseen" in args.only:
        sets |= {f"unseen, {room}": material.unseen(room) for room in ("table", "party", "lively")}
    if "clips" in args.only:
        for name in (*COMPARED, "clips, quiet", "clips, party", "people, party"):
            sets[name] = material.listed(*name.split(", "))
    if "natural" in args.only:
        sets["natural moves"] = material.listed("natural-en", "table", ("move", "talk"))
        sets["natural requests"] = material.listed("natural-en", "table", ("request", "question"))
    if "amid" in args.only:
        sets |= {kind: material.amid_talk(kind) for kind in ("after", "inside", "pause")}
    if "twins" in args.only:
        sets["twins"] = material.twins(phrases)
    if sets:
        table(row for name, clips in sets.items() for row in run(name, clips, [ours, plain]))
    if "talk" in args.only:
        talk(material, [ours, plain])
    if "idle" in args.only:
        idle(material, ours)
    if "others" in args.only:
        slow = [kind(args.model, phrases) for kind in (VoskOpen, PocketSphinx, Whisper)]
        rows = []
        for name in COMPARED:
            clips = list(material.listed(*name.split(", ")))[::EVERY]
            rows += run(name, clips, [ours, plain, *slow])
        table(rows)
        if args.plot:
            plot(rows, args.plot)


def run(name, clips, listeners):
    """The listeners take each clip in turn, so that a busy machine slows them alike."""
    trials = {listener.name: [] for listener in listeners}
    for clip in _progress(list(clips), name):
        for listener in listeners:
            began = time.process_time()
            heard = listener.clip(clip.samples, Context(clip.line.prompt))
            trial = Trial.of(clip, heard, time.process_time() - began)
            trials[listener.name].append(trial)
            if isinstance(listener, Ours) and not trial.right:
                print(f"{name}: {clip.line.text!r} -> {[one for _, one in heard]}", file=sys.stderr)
    return [(name, listener, results) for listener, results in trials.items()]


def talk(material, listeners):
    print("\n| Talk with no command | Listener | False moves | Questions | CPU | MB gained |")
    print("|---" * 6 + "|")
    sets = {f"real, at {one}": material.real_talk(one) for one in ("call", "verdict", "reveal")}
    for name, pieces in (sets | {"evening": material.evening()}).items():
        pieces = list(pieces)
        seconds = sum(len(samples) for _, samples in pieces) / RATE
        for listener in listeners:
            began, before, heard = time.process_time(), _megabytes(), []
            for prompt, samples in _progress(pieces, name):
                heard += listener.stream(samples, Context(prompt))
            cpu = (time.process_time() - began) / seconds
            false, asked = (
                [one for one in heard if type(one) is kind] for kind in (Command, Doubt)
            )
            print(f"{name}, {listener.name}: {false + asked}", file=sys.stderr)
            cells = (len(false), len(asked), f"{cpu:.3f}", f"{_megabytes() - before:.0f}")
            row = (f"{name} ({seconds / 60:.0f} min)", listener.name, *map(str, cells))
            print(f"| {' | '.join(row)} |", flush=True)


def idle(material, ours):
    hiss = np.random.default_rng(0).normal(0, 0.003, 120 * RATE).astype(np.float32)
    print("\n| Nobody speaks | Share of a core |\n|---|---|")
    for name, samples in (("steady hiss", hiss), ("kitchen", material.kitchen())):
        began = time.process_time()
        for block in np.array_split(samples, len(samples) * 50 // RATE):
            ours.stream(block, Context("asleep"))
        print(f"| {name} | {(time.process_time() - began) * RATE / len(samples):.1%} |", flush=True)


def _megabytes():
    return psutil.Process().memory_info().rss / 1e6


def _progress(items, name):
    return track(items, name, console=Console(stderr=True), transient=True, auto_refresh=False)


if __name__ == "__main__":
    main()
