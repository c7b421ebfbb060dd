"""A small recurrent network that finds the clauses of a breath, and what each word does in one.

benchmarks/sentences/train.py makes its weights.
"""

import json
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voicemaster.language.context import Context
from voicemaster.language.meanings import Reply
from voicemaster.rules.moves import Move
from voicemaster.understanding.lexicon import NATION, Token

Floats = NDArray[np.floating[Any]]
FOLDER = Path(__file__).with_name("taggers")
ASIDE, WITHDRAWN, FIRST_STEP, PLACES = 0, 1, 2, 6  # a word's place in the breath
LAYERS = 2


class Role(IntEnum):
    NONE = 0
    VALUE = 1  # it fills a slot: not the card of "it isn't weapons"
    ACTOR = 2  # whose decision is relayed
    NAME = 3  # a person's new name
    CALL = 4  # her name, said to her


class Tags(NamedTuple):
    """Each has a row for each token. Places and roles are chances."""

    places: Floats
    roles: Floats
    scores: Floats  # for each of the tagger's labels, then for `shared` and for `late`


def situation(context: Context) -> Iterator[str]:
    """What the network is told of the context."""
    yield f"at:{context.prompt}"
    for field in ("advised", "question", "choices", "naming", "last_card"):
        if getattr(context, field):
            yield f"at:{field}"
    yield from (f"at:{one}" for one in (Move.DONE, Reply.YES, Reply.NO) if one in context.extra)


def marks(token: Token, context: Context) -> list[str]:
    """A nation is known by its part in the turn, and an unknown word by its ending."""
    if token.word != NATION:
        return [*token.marks, f"-{token.word[-3:]}"]
    parts = {"sender": context.sender, "responder": context.responder}
    named = token.value.split()
    return [*token.marks - {token.value}, *(part for part in parts if parts[part] in named)]


class Tagger:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            notes = json.loads(stored["notes"].item())
            # Each row is stored as bytes, with a scale.
            self._weights: dict[str, Floats] = {
                name: stored[name] * stored[f"{name}.scale"].astype(np.float32)
                for name in notes["arrays"]
            }
        self.labels: list[str] = notes["labels"]
        self.words: dict[str, int] = {word: at for at, word in enumerate(notes["words"])}
        self._marks: dict[str, int] = {mark: at for at, mark in enumerate(notes["marks"])}

    def tag(self, tokens: list[Token], context: Context) -> Tags:
        weights, everywhere = self._weights, [*situation(context)]
        marked = np.zeros((len(tokens), len(self._marks)), np.float32)
        for row, token in zip(marked, tokens, strict=True):
            found = (*marks(token, context), *everywhere)
            row[[self._marks[one] for one in found if one in self._marks]] = 1
        words = weights["words"][[self.words.get(token.word, 0) for token in tokens]]
        states = np.hstack([words, marked @ weights["marks"]])
        for layer in range(LAYERS):
            states = self._both_ways(states, layer)
        hidden = np.maximum(states @ weights["hidden"].T + weights["hidden.bias"], 0)
        out = hidden @ weights["out"].T + weights["out.bias"]
        places, roles, scores = np.split(out, [PLACES, PLACES + len(Role)], axis=1)
        return Tags(softmax(places), softmax(roles), scores)

    def _both_ways(self, inputs: Floats, layer: int) -> Floats:
        """A bidirectional LSTM, whose two directions share each array operation."""
        into, again, bias = (self._weights[f"{name}{layer}"] for name in ("into", "again", "bias"))
        given = np.stack([inputs @ into[0].T, inputs[::-1] @ into[1].T], axis=1) + bias
        size = again.shape[2]
        state, cell = np.zeros((2, 2, size), np.float32)
        states = np.empty((len(inputs), 2, size), np.float32)
        for at, step in enumerate(given):
            # The three gates come first, halved, since a sigmoid is a shifted tanh.
            squashed = np.tanh(step + (again @ state[:, :, None])[:, :, 0])
            gates = squashed[:, : 3 * size] * 0.5 + 0.5
            cell = gates[:, :size] * squashed[:, 3 * size :] + gates[:, size : 2 * size] * cell
            states[at] = state = gates[:, 2 * size :] * np.tanh(cell)
        return np.hstack([states[:, 0], states[::-1, 1]])


def softmax(scores: Floats) -> Floats:
    raised: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return raised / raised.sum(axis=-1, keepdims=True)  # type: ignore[no-any-return]


@cache
def load(language: str) -> tuple[Tagger, ...]:
    """Several, since each is sure of some mistakes of its own. A new language has none."""
    return tuple(map(Tagger, sorted(FOLDER.glob(f"{language}.*.npz"))))
