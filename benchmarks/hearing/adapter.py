"""Trains Whisper's low-rank adapter (arXiv 2106.09685), and writes hearing/adapter.npz."""

import argparse
from pathlib import Path

import numpy as np
import torch
from rich.progress import track
from scipy.signal import fftconvolve
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from benchmarks.hearing.corpus import Recordings
from benchmarks.hearing.readings import readings
from benchmarks.hearing.rooms import MIX, RandomRooms, coloured, echo, unit
from benchmarks.hearing.voices import RATE, in_one_breath, say, stretched
from voicemaster.hearing.whisper import ADAPTER, BANDS, HEADS, LAYERS, Whisper, log_mels
from voicemaster.models import rescoring_model
from voicemaster.models.arrays import OPENING

RANK, STEPS, BATCH, LEARNING = 8, 2000, 16, 1.5e-3
STRENGTH = 0.65  # part of the way back to Whisper's own weights is better for strangers' voices
LONGEST = 4 * RATE


class Network(torch.nn.Module):
    """What hearing/whisper.py computes, for a batch."""

    def __init__(self, arrays):
        super().__init__()
        self.fixed = {name: torch.tensor(one).float() for name, one in arrays.items()}
        self.adapter = {}
        for name in [one.removesuffix(".scale") for one in arrays if one.endswith(".scale")]:
            matrix = self.fixed[f"{name}.weight"].mul_(self.fixed[f"{name}.scale"][:, None])
            if "embed" not in name:
                outputs, inputs = matrix.shape
                self.adapter[f"{name}.down"] = torch.randn(inputs, RANK) / (3 * inputs) ** 0.5
                self.adapter[f"{name}.up"] = torch.zeros(RANK, outputs)
                self.fixed[f"{name}.weight"] = matrix.bfloat16()
        self.fixed["output"] = self.fixed["decoder.embed_tokens.weight"].bfloat16()

    def forward(self, rows, tokens):
        """The log-probability of each text. Its tokens are padded with -1."""
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            seen = functional.pad(rows, (0, 0, 1, 1)).unfold(1, 3, stride)
            rows = functional.gelu(self.linear(name, seen.flatten(2)))
        sound = self.layers("encoder", rows)
        words = self.fixed["decoder.embed_tokens.weight"][tokens[:, :-1]]
        rows = self.layers("decoder", words, sound)[:, len(OPENING) - 1 :]
        wanted = tokens[:, len(OPENING) :]
        logits = functional.linear(rows[wanted >= 0], self.fixed["output"]).float()
        losses = functional.cross_entropy(logits, wanted[wanted >= 0], reduction="none")
        return -torch.zeros(wanted.shape).masked_scatter(wanted >= 0, losses).sum(1)

    def layers(self, stack, rows, sound=None):
        rows = rows + self.fixed[f"{stack}.embed_positions.weight"][: rows.shape[1]]
        for layer in (f"{stack}.layers.{number}" for number in range(LAYERS)):
            rows = rows + self.attention(f"{layer}.self_attn", rows, causal=sound is not None)
            if sound is not None:
                rows = rows + self.attention(f"{layer}.encoder_attn", rows, sound)
            wide = self.linear(f"{layer}.fc1", self.norm(f"{layer}.final_layer_norm", rows))
            rows = rows + self.linear(f"{layer}.fc2", functional.gelu(wide))
        return self.norm(f"{stack}.layer_norm", rows)

    def attention(self, name, rows, sound=None, causal=False):
        own = self.norm(f"{name}_layer_norm", rows)
        seen = own if sound is None else sound
        queries, keys, values = (
            self.linear(f"{name}.{part}_proj", one).unflatten(2, (HEADS, -1)).transpose(1, 2)
            for part, one in (("q", own), ("k", seen), ("v", seen))
        )
        fits = queries @ keys.mT / keys.shape[3] ** 0.5
        later = torch.ones(fits.shape[2:]).triu(1)
        mixed = (fits - 1e4 * later if causal else fits).softmax(3) @ values
        return self.linear(f"{name}.out_proj", mixed.transpose(1, 2).flatten(2))

    def linear(self, name, rows):
        rows = rows.bfloat16()
        fixed = functional.linear(
            rows, self.fixed[f"{name}.weight"], self.fixed.get(f"{name}.bias")
        )
        return fixed + rows @ self.adapter[f"{name}.down"] @ self.adapter[f"{name}.up"]

    def norm(self, name, rows):
        gain, bias = self.fixed[f"{name}.weight"], self.fixed[f"{name}.bias"]
        return functional.layer_norm(rows, gain.shape, gain, bias)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, nargs="?", help="the optional folder, for noises")
    rooms = RandomRooms(Recordings(parser.parse_args().recordings, held_out=False))
    said = [(text, say(text, voice)) for text, voice in track([*readings()], "Synthesising")]
    train(rooms, said, ADAPTER)


def train(rooms, said, path, steps=STEPS):
    torch.manual_seed(0)
    whisper = Whisper(rescoring_model("en"), adapter=None)
    network, batches = Network(whisper.weights), _batches(rooms, said)
    optimiser = torch.optim.AdamW([one.requires_grad_() for one in network.adapter.values()])
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING, steps, pct_start=0.1)
    for _ in track(range(steps), "Training"):
        texts, sounds = zip(*next(batches), strict=True)
        tokens = pad_sequence([torch.tensor(whisper.tokens(one)) for one in texts], True, -1)
        with torch.autocast("cpu", torch.bfloat16):
            scores = network(torch.tensor(np.array([*map(_masked, sounds)])), tokens)
        optimiser.zero_grad()
        (-scores.mean()).backward()
        torch.nn.utils.clip_grad_norm_(network.adapter.values(), 1)
        optimiser.step()
        schedule.step()
    for name in (one for one in network.adapter if one.endswith(".up")):
        network.adapter[name].data *= STRENGTH
    np.savez(path, **{name: one.detach().half().numpy() for name, one in network.adapter.items()})
    with torch.autocast("cpu", torch.bfloat16):
        trained = network(torch.tensor(log_mels(sounds[0]))[None], tokens[1:2]).item()
    shipped = Whisper(rescoring_model("en"), path).scores(sounds[0], texts[1:2])
    np.testing.assert_allclose(shipped, trained, rtol=0.05, atol=0.3)


def _masked(samples):
    """Without a few neighbouring bands, so that it leans on none (arXiv 1904.08779)."""
    rows, (first, width) = log_mels(samples), torch.randint(BANDS, (2,)).tolist()
    rows[:, first : first + max(0, width - BANDS // 2) // 3] = rows.mean()
    return rows


def _batches(rooms, said):
    """Readings of about one length, each time in new rooms."""
    rng = np.random.default_rng(0)
    said = [(text, voice) for text, one in said if len(voice := in_one_breath(one, 0.4)) < LONGEST]
    while True:
        voices = [(text, stretched(voice, rng.uniform(0.82, 1.2))) for text, voice in said]
        voices.sort(key=lambda one: len(one[1]) + rng.integers(RATE // 4))
        for first in rng.permutation(range(0, len(voices) - BATCH, BATCH)):
            own = voices[first : first + BATCH]
            length = max(len(voice) for _, voice in own) + int(RATE * rng.uniform(0.3, 1))
            yield [(text, _heard(rng, rooms, voice, length)) for text, voice in own]


def _heard(rng, rooms, voice, length):
    stress = np.interp(np.arange(len(voice)), np.linspace(0, len(voice), 5), rng.uniform(-3, 3, 5))
    lead = int((length - len(voice)) * rng.uniform(0.1, 0.8))
    dry = np.pad(unit(coloured(rng, voice) * 10 ** (stress / 20)), (lead, 0))
    room = rooms.room(rng, MIX[rng.integers(len(MIX))])
    mix = np.pad(fftconvolve(dry, echo(rng, room)), (0, length))[:length]
    bed = stretched(rooms.noise(rng, room, 2 * length), rng.uniform(0.85, 1.18))[:length]
    bed = fftconvolve(bed, echo(rng, room))[:length] if rng.random() < 0.5 else bed
    return (mix + coloured(rng, bed) * 10 ** (-room.speech / 20)).astype(np.float32)


if __name__ == "__main__":
    main()
