"""Scores what was heard, and prints the figures."""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from benchmarks.hearing.corpus import spelt
from benchmarks.hearing.voices import RATE


class Trial(NamedTuple):
    kind: str
    command: bool  # else it was table talk
    right: bool
    wrong: int  # steps taken that were not meant; stopping early is neither right nor wrong
    asked: bool
    delay: float | None
    seconds: float

    @classmethod
    def of(cls, clip, heard):
        line, commands = clip.line, heard["commands"]
        said = (":".join(filter(None, (one["meaning"], one.get("topic")))) for one in commands)
        steps = spelt(said, line.prompt)
        right = steps in line.wanted()
        wrong = 0 if any(steps == one[: len(steps)] for one in line.wanted()) else len(commands)
        delay = commands[-1]["at"] - clip.end if right and commands and commands[-1]["at"] else None
        asked, seconds = bool(heard["doubts"]), len(clip.samples) / RATE
        return cls(line.kind, bool(line.meanings), right, wrong, asked, delay, seconds)


def heading():
    print("| Set | Kind | Clips | Listener | Right | Wrong | Asked | Delay, s | CPU |")
    print("|---" * 9 + "|")


def rows(name, listener, trials, cpu):
    """One for each kind. For talk, every command is a wrong one."""
    cpu /= sum(one.seconds for one in trials)
    kinds = list(dict.fromkeys(one.kind for one in trials))
    for kind, group in groupby(
        sorted(trials, key=lambda one: kinds.index(one.kind)), lambda t: t[0]
    ):
        own = list(group)
        right, wrong, asked = np.mean(
            [(one.right, one.wrong > 0, one.asked) for one in own], axis=0
        )
        delays = [one.delay for one in own if one.delay is not None]
        cells = [f"{right:.1%}" if own[0].command else "", f"{wrong:.1%}", f"{asked:.1%}"]
        if name == "real talk":
            minutes = sum(one.seconds for one in own) / 60
            counts = sum(one.wrong for one in own), sum(one.asked for one in own)
            cells[1:] = (f"{count} in {minutes:.0f} min" for count in counts)
        delay = "{:.2f} / {:.2f}".format(*np.percentile(delays, [50, 95])) if delays else ""
        row = (name, kind, str(len(own)), listener, *cells, delay, f"{cpu:.3f}")
        print(f"| {' | '.join(row)} |", flush=True)
