"""The three LSTM layers of Resemblyzer's speaker encoder, in NumPy."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from voicemaster.hearing.spectra import Rows
from voicemaster.models.arrays import load

BANDS = 40
UNITS = 256
LAYERS = 3


class Network:
    def __init__(self, folder: Path) -> None:
        stored = load(folder, f"lstm.weight_hh_l{LAYERS - 1}")
        self._layers = [_layer(stored, number) for number in range(LAYERS)]

    def states(self, mels: Rows) -> list[Rows]:
        """Each layer's output. All are indexed by frame, then window, then band or unit."""
        outputs = [mels]
        for layer in self._layers:
            outputs.append(_run(outputs[-1], *layer))
        return outputs[1:]


def _layer(stored: Mapping[str, Rows], number: int) -> tuple[Rows, Rows, Rows]:
    # A sigmoid is a tanh of half its input, moved and halved, so one tanh serves all four gates.
    scale = np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), UNITS)
    inputs, recurrent, *biases = (
        np.ascontiguousarray(stored[f"lstm.{name}_l{number}"].T * scale)
        for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
    )
    return inputs, recurrent, biases[0] + biases[1]


def _run(frames: Rows, inputs: Rows, recurrent: Rows, bias: Rows) -> Rows:
    length, windows, _ = frames.shape
    driven = (frames.reshape(length * windows, -1) @ inputs + bias).reshape(length, windows, -1)
    states = np.empty((length, windows, UNITS), np.float32)
    state = cell = np.zeros((windows, UNITS), np.float32)
    for at in range(length):
        squashed = np.tanh(driven[at] + state @ recurrent)
        gates = squashed * 0.5 + 0.5  # input, forget, an unused one, output
        new = squashed[:, 2 * UNITS : 3 * UNITS]
        cell = gates[:, UNITS : 2 * UNITS] * cell + gates[:, :UNITS] * new
        state = states[at] = gates[:, 3 * UNITS :] * np.tanh(cell)
    return states
