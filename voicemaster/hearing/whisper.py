"""A second opinion: how likely OpenAI's Whisper finds each of Vosk's hypotheses.

It only scores words that it is given, so it invents none. All of them go through its decoder at
once, as a tree of their shared beginnings. A low-rank adapter, which benchmarks/hearing/adapter.py
trains, teaches it to take a second or two in place of thirty, and to mind only the loudest voice.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from anyascii import anyascii
from numpy.lib.stride_tricks import sliding_window_view

from voicemaster.audio.samples import Samples
from voicemaster.hearing.spectra import Rows, mel_powers
from voicemaster.models.arrays import END, OPENING, load

ADAPTER = Path(__file__).with_name("adapter.npz")
BANDS, LAYERS, HEADS = 80, 4, 6
_CHUNK = 2048  # rows of a matrix that are unpacked at a time, so that they stay in the cache


class Whisper:
    """It keeps nothing between calls, so threads may share it."""

    def __init__(self, folder: Path, adapter: Path | None = ADAPTER) -> None:
        """`folder` is what `models.rescoring_model` gives. A damaged one raises BadInput."""
        self.weights = load(folder, "vocabulary")
        pieces = self.weights.pop("vocabulary").tobytes().decode().split("\n")
        self._ranks = {piece: rank for rank, piece in enumerate(pieces)}
        if adapter:
            with np.load(adapter) as stored:
                self.weights |= {name: stored[name].astype(np.float32) for name in stored}

    def scores(self, samples: Samples, texts: Sequence[str]) -> list[float]:
        """The log-probability that each text is all that the loudest voice says."""
        said = [self.tokens(text) for text in texts]
        starts = dict.fromkeys(one[:end] for one in said for end in range(1, len(one)))
        rows = {start: row for row, start in enumerate(starts)}
        logits = self._decoded([*rows], self._encoded(log_mels(samples)))
        logits -= logits.max(axis=1, keepdims=True)
        totals = np.log(np.exp(logits).sum(axis=1))
        paths = ([rows[one[:end]] for end in range(len(OPENING), len(one))] for one in said)
        return [
            float((logits[path, one[len(OPENING) :]] - totals[path]).sum())
            for path, one in zip(paths, said, strict=True)
        ]

    def tokens(self, text: str) -> tuple[int, ...]:
        """Byte-pair encoding: in each word, the commonest pair of pieces is joined first."""
        pieces = [*OPENING]
        for word in re.findall(r"[ '][a-z]+", f" {anyascii(text).lower()}"):
            own = [*word]
            while pairs := [
                (self._ranks[a + b], at)
                for at, (a, b) in enumerate(pairwise(own))
                if a + b in self._ranks
            ]:
                _, at = min(pairs)
                own[at : at + 2] = [own[at] + own[at + 1]]
            pieces += own
        return tuple(self._ranks[piece] for piece in (*pieces, END))

    def _encoded(self, rows: Rows) -> Rows:
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            seen = sliding_window_view(np.pad(rows, ((1, 1), (0, 0))), 3, axis=0)[::stride]
            rows = _gelu(self._linear(name, seen.reshape(len(seen), -1)))
        rows += self._rows("encoder.embed_positions", slice(len(rows)))
        return self._layers("encoder", rows)

    def _decoded(self, starts: list[tuple[int, ...]], sound: Rows) -> Rows:
        """The logits of the token after each start. Each attends only to its own beginnings."""
        rows = self._rows("decoder.embed_tokens", [one[-1] for one in starts])
        rows += self._rows("decoder.embed_positions", [len(one) - 1 for one in starts])
        hidden = np.array([[one[: len(other)] != other for other in starts] for one in starts])
        rows = self._layers("decoder", rows, hidden * np.float32(-1e4), sound)
        return self._times("decoder.embed_tokens", rows)

    def _layers(
        self, stack: str, rows: Rows, mask: Rows | float = 0, sound: Rows | None = None
    ) -> Rows:
        for layer in (f"{stack}.layers.{number}" for number in range(LAYERS)):
            rows = rows + self._attention(f"{layer}.self_attn", rows, mask=mask)
            if sound is not None:
                rows += self._attention(f"{layer}.encoder_attn", rows, sound)
            wide = self._linear(f"{layer}.fc1", self._norm(f"{layer}.final_layer_norm", rows))
            rows += self._linear(f"{layer}.fc2", _gelu(wide))
        return self._norm(f"{stack}.layer_norm", rows)

    def _attention(
        self, name: str, rows: Rows, sound: Rows | None = None, mask: Rows | float = 0
    ) -> Rows:
        own = self._norm(f"{name}_layer_norm", rows)
        seen = own if sound is None else sound
        queries, keys, values = (
            self._linear(f"{name}.{part}_proj", one).reshape(len(one), HEADS, -1).swapaxes(0, 1)
            for part, one in (("q", own), ("k", seen), ("v", seen))
        )
        fits = queries @ keys.swapaxes(1, 2) / keys.shape[2] ** 0.5 + mask
        shares = np.exp(fits - fits.max(axis=2, keepdims=True))
        mixed = shares @ values / shares.sum(axis=2, keepdims=True)
        return self._linear(f"{name}.out_proj", mixed.swapaxes(0, 1).reshape(len(rows), -1))

    def _linear(self, name: str, rows: Rows) -> Rows:
        adapted = rows @ self.weights[f"{name}.down"] @ self.weights[f"{name}.up"]
        return np.asarray(self._times(name, rows) + adapted + self.weights.get(f"{name}.bias", 0))

    def _times(self, name: str, rows: Rows) -> Rows:
        matrix = self.weights[f"{name}.weight"]
        chunks = np.split(matrix, range(_CHUNK, len(matrix), _CHUNK))
        product: Rows = np.hstack([rows @ one.astype(np.float32).T for one in chunks])
        product *= self.weights[f"{name}.scale"]
        return product

    def _rows(self, name: str, wanted: list[int] | slice) -> Rows:
        scales = self.weights[f"{name}.scale"][wanted, None]
        return np.asarray(self.weights[f"{name}.weight"][wanted] * scales)

    def _norm(self, name: str, rows: Rows) -> Rows:
        rows = rows - rows.mean(axis=1, keepdims=True)
        rows /= np.sqrt((rows * rows).mean(axis=1, keepdims=True) + 1e-5)
        return np.asarray(rows * self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"])


def log_mels(samples: Samples) -> Rows:
    """Whisper's 80 dB, but counted from the loudest band, so that the level does not matter."""
    logs = np.log10(mel_powers(samples, BANDS) + 1e-20)
    return np.asarray(np.maximum(logs - logs.max(), -8) / 4 + 1.2, np.float32)


def _gelu(rows: Rows) -> Rows:
    return np.asarray(rows / 2 * (1 + np.tanh(rows * (0.79788456 + 0.03567741 * rows * rows))))
