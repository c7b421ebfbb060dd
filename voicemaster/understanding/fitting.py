"""Fits the classifier. It runs as a process of its own, so that its memory goes when it ends.

The phrase book comes pickled on standard input, and the weights leave on standard output.
"""

import io
import json
import pickle
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise, product
from random import Random

import numpy as np
from rich.console import Console
from rich.progress import Progress
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.svm import LinearSVC

from voicemaster.language import folders
from voicemaster.language.intents import CARD, INTENTS, label
from voicemaster.system.errors import BadInput
from voicemaster.system.streams import guarded, warn
from voicemaster.understanding.examples import filled, sample
from voicemaster.understanding.features import features, fingerprint
from voicemaster.understanding.labels import LABELS, Gloss, Piece
from voicemaster.understanding.lexicon import Lexicon
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.tokens import split

FIRMNESS = 0.5  # scikit-learn's C
ELSEWHERE = 0.15  # the weight of a counter-example that answers only other prompts
OWN = 3.0  # the weight of a label's own examples, which are few beside all the others
PHRASES = 12  # taken for each meaning, as examples
_NAMES = ("{{name}}", "x{}", "{{nation}}")
_PIECES: dict[str, str] = {
    Piece.SHOWN: CARD,
    **dict.fromkeys((Piece.FRAME, Piece.DENIAL, Piece.NEAR_MISS, Piece.ABANDON), Gloss.TALK),
}


def fit(phrases: Phrasebook, progress: Progress) -> bytes:
    """One linear machine a label, so that words which suit none score low on all."""
    task = progress.add_task("", total=len(LABELS))
    lexicon = Lexicon(phrases, phrases.keys)
    texts, names = zip(*dict.fromkeys(_examples(phrases)), strict=True)
    labels = np.array(names)
    counter, rarity = DictVectorizer(dtype=np.float32), TfidfTransformer()
    rows = rarity.fit_transform(counter.fit_transform(map(features, map(lexicon.tokens, texts))))
    rows = rows.astype(np.float64)  # or each machine would make its own copy
    weights = np.zeros((rows.shape[1], len(LABELS)), np.float16)
    biases = np.full(len(LABELS), -1, np.float32)  # what a label with no example scores
    for at, name in enumerate(progress.track(LABELS, task_id=task)):
        if name in labels:
            stakes = np.where(np.isin(labels, _never_beside(name)), ELSEWHERE, 1.0)
            stakes[labels == name] *= 1 if name == Gloss.TALK else OWN
            machine = LinearSVC(C=FIRMNESS, dual=True, tol=0.1, random_state=0)
            machine.fit(rows, labels == name, stakes)
            weights[:, at], biases[at] = machine.coef_[0], machine.intercept_[0]
    written = [split(one.text) for one in phrases.templates]
    written += [split(one.text) for one in phrases.phrases]
    notes = {
        "keys": phrases.keys,
        "listed": _listed(phrases, lexicon),
        "words": sorted({word for text in texts for word in split(text)}),
        "pairs": sorted({" ".join(pair) for words in written for pair in pairwise(words)}),
    }
    np.savez(
        packed := io.BytesIO(),
        codes=np.array(counter.feature_names_, np.uint32),
        rarity=rarity.idf_.astype(np.float32),
        weights=weights,
        biases=biases,
        notes=np.bytes_(json.dumps(notes)),
    )
    return packed.getvalue()


def _examples(phrases: Phrasebook) -> Iterator[tuple[str, str]]:
    """Each with its label. Half come with padding, so that it tells nothing."""
    # A new name may be a common one, one that she has never met, or a player's already.
    drawn = [
        (filled(way.replace("{name}", _NAMES[at % 3].format(at)), phrases.fillers), one.label)
        for at, (way, one) in enumerate(sample(phrases.templates))
    ]
    padding = [text for text, name in drawn if name == Piece.PADDING] or [""]
    chance = Random(0)
    for text, name in drawn:
        if (name := _PIECES.get(name, name)) in LABELS:
            more = chance.choice(padding)
            yield chance.choice([text, text, f"{more} {text}", f"{text} {more}"]), str(name)
    spoken = (one for one in phrases.phrases if one.share and not (one.named or one.prompt))
    for meaning, group in groupby(spoken, lambda phrase: phrase.meaning):
        texts, shares = zip(*((one.text, one.share) for one in group), strict=True)
        yield from product(chance.choices(texts, shares, k=PHRASES), [label(meaning)])


def _listed(phrases: Phrasebook, lexicon: Lexicon) -> list[tuple[int, list[str]]]:
    """The labels of the user's examples, by fingerprint. The tagger has met all the others."""
    built_in = folders.built_in(phrases.language, "examples/*.toml")
    listed: dict[int, set[str]] = defaultdict(set)
    for way, template in sample(one for one in phrases.templates if one.path not in built_in):
        for card in phrases.names["cards"].values():
            text = filled(way.replace("{card}", card[0]), phrases.fillers)
            listed[fingerprint(lexicon.tokens(text))] |= {template.label} & {*LABELS}
    return [(code, sorted(labels)) for code, labels in listed.items()]


def _never_beside(name: str) -> list[str]:
    """The same words may answer two prompts: "there you go" lays a card, and shows one."""
    asked = {one: {*intent.prompts} for one, intent in INTENTS.items() if not intent.anytime}
    return [one for one in asked if name in asked and one != name and not asked[one] & asked[name]]


def main() -> None:
    phrases = Phrasebook(*pickle.load(sys.stdin.buffer))
    print(f"Learning the examples in lines/{phrases.language}, once.", file=sys.stderr)
    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as progress:
        sys.stdout.buffer.write(fit(phrases, progress))


if __name__ == "__main__":
    try:
        with guarded():
            main()
    except BadInput as error:
        warn(error)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(1)
