"""Rebuilds the training set, fits the scorer, and writes listening/scorer.toml."""

import argparse
import math
import shutil
import zlib
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, reduce
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from rich.progress import track
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from benchmarks.hearing.corpus import spelt
from benchmarks.hearing.decoding import DECODED, MODEL, context_of, decoded
from benchmarks.hearing.scenes import ANY_PROMPT
from voicemaster.hearing.speakers import Embedding, Voices
from voicemaster.language.meanings import reported
from voicemaster.listening import policy
from voicemaster.listening.decision import Act, Ignore
from voicemaster.listening.joining import Joiner
from voicemaster.listening.rescoring import Rescorer
from voicemaster.listening.scorer import WEIGHTS
from voicemaster.listening.words import decide_spoken
from voicemaster.rules.cards import NATIONS
from voicemaster.understanding.phrases import load_phrases

UNITS, DECAY = 12, 60.0
# What an example counts for, where the training set has more or less of its kind than a table has.
ROBOTIC = 0.4  # the recogniser mishears eSpeak as it does no person
REAL_WORD, REAL_TALK = 4.0, 8.0
TALK = 1.5
ALIKE = 0.3
OWN_CALLS = 8  # the responder's, for each that another player shouts
PROMPTS = ("call", "verdict", "reveal", "claim")
HEADER = """\
# Written by `scripts/measure-hearing fit`; docs/hearing.md explains it.
# words = sigmoid(bias + output . tanh(biases + the sum of each feature times its row))
# voice = the slope and the intercept of a logistic curve over the log-likelihood ratio
"""


class Case(NamedTuple):
    features: dict
    right: bool
    weight: float
    fold: int


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, nargs="?", help="the optional folder")
    parser.add_argument("--model", type=Path, default=MODEL)
    parser.add_argument("--refit", action="store_true", help="reuse what the last run transcribed")
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    args = parser.parse_args()
    if not args.refit:
        shutil.rmtree(DECODED, ignore_errors=True)
    heard = decoded(args.recordings, args.model, args.jobs)
    with ProcessPoolExecutor(args.jobs) as pool:
        parsed = pool.map(_cases, heard, chunksize=20)
        cases = [case for own in track(parsed, "Parsing", len(heard)) for case in own]
    WEIGHTS.write_text(written(cases, voice_curve(heard)), encoding="utf-8")
    print(f"{len(cases)} candidates, {sum(case.right for case in cases)} of them right: {WEIGHTS}")
    calibration(cases)


class Recorder(Rescorer):
    """Notes every candidate. It is never sure, so that each also gets its second pass."""

    def __init__(self, phrases):
        super().__init__(phrases, self)
        self.seen = []

    def chance(self, features):
        return 0.45 * (features["whole"] + features["anywhere"])

    def share_left(self, voice):
        return 1

    def _scored(self, own, other):
        found = super()._scored(own, other)
        self.seen += found
        return found


def replay(phrases, rescorer, found, second_passes, context):
    joiner = Joiner(phrases, rescorer, lambda first: second_passes.get(first.segment.now))
    for now, talking, transcript in found.steps:
        yield from ((now, one) for one in (joiner.hear(transcript, context) if transcript else ()))
        yield from ((now, one) for one in joiner.wait(now, talking))
    yield from ((now, one) for one in joiner.wait(math.inf))


def contexts(phrases, scene):
    """Talk is tried at every prompt at which its words are no command."""
    line = scene.line
    if line.prompt != ANY_PROMPT:
        return [context_of(line.prompt, line.players)]
    every = (context_of(prompt, ()) for prompt in PROMPTS[: 3 + scene.seed % 2])
    return [one for one in every if isinstance(decide_spoken(phrases, line.text, one), Ignore)]


def labelled(phrases, scene, found):
    """Only candidates that the policy would act on, if it were sure of them."""
    line = scene.line
    for context in contexts(phrases, scene):
        seen = []
        for second_passes in found.second_passes:
            recorder = Recorder(phrases)
            list(replay(phrases, recorder, found, second_passes, context))
            again = second_passes is not found.second_passes[0]
            seen += [one for one in recorder.seen if one.features["two_passes"] or not again]
        read = getattr(decide_spoken(phrases, line.text, context), "steps", ())
        for _, step, nbest, features, _ in seen:
            best, segment = nbest.best(step), nbest.transcript.segment
            said = (one for one in best.parse.candidates if one.steps[0] == step)
            sure = replace(best.parse, candidates=(replace(next(said), chance=1),))
            if not isinstance(policy.decide(sure, context), Act):
                continue
            # The room's talk may happen to sound like the command, after it is over.
            right = _begins(line, step) and best.words[0].start < found.end
            # No sound tells what lies beyond a pause, or that the parser errs.
            whole = segment.start < found.start + 0.3 and segment.end > found.end - 0.3
            parted = scene.source == "pause" and not features["joined"]
            piece = not whole and line.kind in ("mend", "chain")
            unfair = parted or piece or (line.meanings and step in read)
            half = step == "denounce" and "denounce:" in line.meanings
            if (right or not unfair) and not half:
                fold = zlib.crc32(line.text.encode()) % 5
                yield Case(features, right, _weight(scene, right), fold)


def _cases(heard):
    return [*labelled(_phrases(), *heard)]


@cache
def _phrases():
    return load_phrases("en")


def _begins(line, step):
    names = filter(None, (str(step), ":".join(reported(step).values())))
    ways = filter(None, (spelt([name], line.prompt) for name in names))
    return any(one[: len(steps)] == steps for steps in ways for one in line.wanted())


def _weight(scene, right):
    if scene.source.startswith(("real", "people", "speakers")) and not right:
        return REAL_WORD if scene.source in ("real words", "people") else REAL_TALK
    weight = ALIKE if scene.source == "words" else 1 if scene.line.meanings else TALK
    return weight * (ROBOTIC if scene.voice.startswith("espeak") else 1)


def voice_curve(heard):
    """Seats the training voices four to a table, each known by a few of its other utterances."""
    people = defaultdict(list)
    for scene, found in heard:
        voices = [one.voice for _, _, one in found.steps if one and one.voice]
        if voices and not scene.voice.startswith("espeak"):
            people[scene.voice, scene.pitch].append(voices[0])
    chance, rows = Random(0), []
    able = [(voice, own) for (voice, _), own in people.items() if len(own) > 4]
    for _ in range(400):
        seated = chance.sample(able, len(NATIONS))
        if len({voice for voice, _ in seated}) == len(NATIONS):
            drawn, voices = [chance.sample(own, 5) for _, own in seated], Voices()
            for nation, own in zip(NATIONS, drawn, strict=True):
                voices = voices.enrol([nation], reduce(Embedding.merged, own[1:]))
            for speaker, own in zip(NATIONS, drawn, strict=True):
                rows += [(voices.match(own[0]).evidence(one), one == speaker) for one in NATIONS]
    evidence, own = np.array(rows).T
    weights = np.where(own, OWN_CALLS * (len(NATIONS) - 1), 1)
    curve = LogisticRegression().fit(evidence[:, None], own, weights)
    return curve.coef_[0, 0], curve.intercept_[0]


def fit(cases):
    rows = np.array([list(case.features.values()) for case in cases], float)
    scale = StandardScaler().fit(rows)
    network = MLPClassifier((UNITS,), "tanh", solver="lbfgs", alpha=DECAY, random_state=0)
    rights, weights = [case.right for case in cases], [case.weight for case in cases]
    return scale, network.fit(scale.transform(rows), rights, weights)


def calibration(cases):
    """How often a chance came true, each fifth of the sentences being left out in turn."""
    scored = []
    for fold in range(5):
        scale, network = fit([case for case in cases if case.fold != fold])
        own = [case for case in cases if case.fold == fold]
        chances = network.predict_proba(scale.transform([[*one.features.values()] for one in own]))
        capped = np.minimum(chances[:, 1], [one.features["chance"] for one in own])  # as in play
        scored += [(p, one.right, one.weight) for p, one in zip(capped, own, strict=True)]
    chances, right, weights = np.array(scored).T
    for low in np.arange(5) / 5:
        own = (chances >= low) & (chances < low + 0.2)
        said, came = (np.average(one[own], weights=weights[own]) for one in (chances, right))
        print(f"{own.sum():5} candidates were given {said:.2f}, and {came:.2f} were right")


def written(cases, voice):
    scale, network = fit(cases)
    inner = network.coefs_[0] / scale.scale_[:, None]
    lines = [
        f"voice = {_row(voice)}",
        f"bias = {network.intercepts_[1][0]:.4f}",
        f"output = {_row(network.coefs_[1][:, 0])}",
        f"biases = {_row(network.intercepts_[0] - scale.mean_ @ inner)}",
        "\n[features]",
        *(f"{name:17} = {_row(row)}" for name, row in zip(cases[0].features, inner, strict=True)),
    ]
    return HEADER + "\n".join(lines) + "\n"


def _row(numbers):
    return f"[{', '.join(f'{number:7.4f}' for number in numbers)}]"


if __name__ == "__main__":
    main()
