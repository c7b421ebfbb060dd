"""Decides between a command, a doubt and talk, by weights that benchmarks/hearing/fit.py learns."""

import math
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from voicemaster.hearing.evidence import Candidate, Features, meanings, why
from voicemaster.hearing.hypotheses import Wording
from voicemaster.hearing.opinions import Opinion
from voicemaster.language.context import Context
from voicemaster.language.meanings import Meaning
from voicemaster.understanding.matching import is_harmless
from voicemaster.understanding.readings import Command, Doubt, Ignored, Reading, Why

WEIGHTS = Path(__file__).with_name("weights.toml")
CLOSE = 1.0  # two guesses whose scores are this near are a close call...
TWIN = 4.5  # ...or this near, for two commands of one word after her name...
HEDGED = 2.5  # ...or this near, for a sentence and its denial


class Weights:
    """One layer of tanh units over the features, and the two thresholds."""

    def __init__(self, text: str) -> None:
        data = tomllib.loads(text)
        self.act: float = data["act"]
        self.ask: float = data["ask"]
        self._names = list(data["features"])
        self._inner = np.array(list(data["features"].values()))
        self._biases, self._outer, self._bias = data["biases"], data["output"], data["bias"]

    def chance(self, features: Features) -> float:
        """That the command was said, and meant for her."""
        units = np.tanh(
            np.dot([features[name] for name in self._names], self._inner) + self._biases
        )
        return 1 / (1 + math.exp(-units @ self._outer - self._bias))


@cache
def fitted() -> Weights:
    return Weights(WEIGHTS.read_text(encoding="utf-8"))


class Decision(NamedTuple):
    reading: Reading
    chance: float = 0
    end: float = 0  # of the command's last word


def decide(weights: Weights, opinions: list[Opinion], context: Context) -> Decision:
    chances = [(weights.chance(one.features), one) for each in opinions for one in each.candidates]
    chance, best = max(chances, key=lambda one: one[0], default=(0, None))
    # She does not question the answer to a question, or anything in her sleep.
    may_ask = context.prompt not in ("confirm", "asleep")
    if best is None or chance < (weights.ask if may_ask else weights.act):
        return Decision(_ignored(opinions[0].wordings))
    reading, twins = best.reading, _twins(best)
    if twins or chance < weights.act or _nearly_hedged(best):
        reading = Doubt(tuple(dict.fromkeys((*meanings(reading), *twins)))[:2], reading.text)
    return Decision(reading, chance, best.wording.words[-1].end)


def _twins(best: Candidate) -> list[Meaning]:
    """Other commands that it may as well have been. The wrong answer to a question does no harm."""
    own = best.wording
    return [
        one.reading.meaning
        for one in best.rivals
        if isinstance(one.reading, Command)
        and one.left_out <= own.left_out
        and one.score > own.score - (TWIN if _alike(one, own) else CLOSE)
        and not (is_harmless(one.reading.meaning) and is_harmless(meanings(best.reading)[0]))
    ]


def _nearly_hedged(best: Candidate) -> bool:
    """In a longer sentence, a soft "if" or "n't" is easily lost."""
    hedged = (one for one in best.rivals if why(one) in (Why.DENIAL, Why.QUESTION))
    return not (best.features["phrase"] or best.features["named"]) and any(
        one.score > best.wording.score - HEDGED for one in hedged
    )


def _alike(*pair: Wording) -> bool:
    first, second = (one.words for one in pair)
    bare = all(one.reading.confidence == 1 and len(one.words) == 2 for one in pair)
    return bare and first[0].text == second[0].text


def _ignored(wordings: list[Wording]) -> Ignored:
    """She remarks on her name, or on a command out of turn, only if no close guess lacks it."""
    close = [one.reading for one in wordings if not one.left_out and one.score > -2 * CLOSE]
    if not close or not isinstance(best := close[0], Ignored):
        named = wordings and all(map(_for_her, close))
        return Ignored(Why.TALK, close[0].text if close else "", addressed=bool(named))
    if best.addressed and not all(map(_for_her, close)):
        best = replace(best, addressed=False)
    contested = any(not isinstance(one, Ignored) or one.meaning != best.meaning for one in close)
    if best.meaning and contested and not best.addressed:
        return replace(best, why=Why.TALK, meaning=None)
    return best


def _for_her(reading: Reading) -> bool:
    return isinstance(reading, Ignored) and reading.addressed
