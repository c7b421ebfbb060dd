"""Rebuilds the training set, fits the listener's decision, and writes hearing/weights.toml.

python -m benchmarks.hearing.fit [SPEECH_DIR] [--model DIR] [--refit]
"""

import argparse
import shutil
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from benchmarks.hearing import scenes
from benchmarks.hearing.decoding import DECODED, decoded
from benchmarks.hearing.report import means
from voicemaster.hearing.decision import WEIGHTS
from voicemaster.hearing.evidence import meanings
from voicemaster.hearing.opinions import both, opinion
from voicemaster.language.context import Context
from voicemaster.understanding.phrases import load_phrases
from voicemaster.understanding.readings import Ignored
from voicemaster.understanding.understand import understand_speech

UNITS = 6
DECAY = 45.0
ROBOTIC = 0.25  # how much Flite and eSpeak count: the recogniser mishears them as it does no person
REAL_TALK = 2.5  # there is little of it, and it is what a table is full of
ALIKE = 0.1  # words like a command are many in the set, and few at a table
ACT, ASK = 0.6, 0.4
PROMPTS = ("call", "verdict", "reveal", "claim", "confirm")
HEADER = """\
# Written by `python -m benchmarks.hearing.fit`; docs/hearing.md explains it.
# chance = sigmoid(bias + output . tanh(biases + the sum of each feature times its row))
"""


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("speech", type=Path, nargs="?", help="recordings: see docs/hearing.md")
    parser.add_argument("--model", type=Path, default=Path(".cache/test-model"))
    parser.add_argument("--refit", action="store_true", help="reuse what the last run decoded")
    args = parser.parse_args()
    if not args.refit:
        shutil.rmtree(DECODED, ignore_errors=True)
    phrases, heard = load_phrases("en"), decoded(args.speech, args.model)
    cases = [case for scene, found in heard for case in labelled(phrases, scene, found)]
    WEIGHTS.write_text(fit(cases), encoding="utf-8")
    print(
        f"{len(cases)} candidates, {sum(right for _, right, _ in cases)} of them right: {WEIGHTS}"
    )


def prompts(phrases, scene):
    """Talk is tried at every prompt at which its words are no command."""
    if scene.line.prompt != scenes.ANY_PROMPT:
        return [scene.line.prompt]
    if scene.source.startswith("real"):  # they do say yes and no
        return PROMPTS[:3]
    readings = {one: understand_speech(phrases, scene.line.text, Context(one)) for one in PROMPTS}
    return [prompt for prompt, reading in readings.items() if isinstance(reading, Ignored)]


def labelled(phrases, scene, found):
    """The features of each candidate, whether to take it would have been right, and its weight."""
    for context in map(Context, prompts(phrases, scene)):
        for utterance in found.utterances:
            first = opinion(phrases, utterance, context)
            paired = both(phrases, first, context)
            opinions = [first, *paired] if len(paired) > 1 else paired
            for one in (one for each in opinions for one in each.candidates):
                meaning = meanings(one.reading)[0]
                # "Denounce" waits for its card, so the beginning of a command is no mistake.
                if not (meaning == "denounce" and scene.line.meaning.startswith("denounce:")):
                    # The room's talk may happen to sound like the command, after it is over.
                    right = means(meaning, scene.line.meaning)
                    right = right and one.wording.words[0].start < found.end
                    yield one.features, right, _weight(scene, right)


def _weight(scene, right):
    if scene.source.startswith(("real", "people")) and not right:
        return REAL_TALK
    if scene.source == "words":
        return ALIKE
    robotic = scene.speaker.startswith(("flite", "espeak")) and scene.source != "inside"
    return ROBOTIC if robotic else 1


def fit(cases):
    names = list(cases[0][0])
    rows = np.array([list(features.values()) for features, _, _ in cases], float)
    scale = StandardScaler().fit(rows)
    network = MLPClassifier(
        (UNITS,), "tanh", solver="lbfgs", alpha=DECAY, max_iter=400, random_state=0
    )
    network.fit(scale.transform(rows), *zip(*(case[1:] for case in cases), strict=True))
    inner = network.coefs_[0] / scale.scale_[:, None]
    lines = [
        f"act = {ACT}  # from this chance on she takes a command...",
        f"ask = {ASK}  # ...and from this one she asks about it",
        f"bias = {network.intercepts_[1][0]:.4f}",
        f"output = {_row(network.coefs_[1][:, 0])}",
        f"biases = {_row(network.intercepts_[0] - scale.mean_ @ inner)}",
        "\n[features]",
        *(f"{name:17} = {_row(row)}" for name, row in zip(names, inner, strict=True)),
    ]
    return HEADER + "\n".join(lines) + "\n"


def _row(numbers):
    return f"[{', '.join(f'{number:7.4f}' for number in numbers)}]"


if __name__ == "__main__":
    main()
