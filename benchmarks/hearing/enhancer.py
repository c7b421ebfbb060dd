"""Trains the network that picks out the loudest voice, and writes hearing/enhancer.npz."""

import argparse
from pathlib import Path

import numpy as np
import torch
from rich.progress import track
from scipy.signal import fftconvolve
from torch.nn import Conv1d, ModuleDict

from benchmarks.hearing.corpus import Recordings
from benchmarks.hearing.rooms import MIX, RandomRooms, coloured, echo, unit
from benchmarks.hearing.scenes import Scenes
from benchmarks.hearing.voices import RATE, stretched
from voicemaster.hearing import enhancer
from voicemaster.hearing.enhancer import BANDS, STRIDES, levels, peak, powers, spectra

UNITS = 80
MIXES, STEPS, BATCH = 20_000, 12_000, 24
LEAD, LONGEST, LENGTH = (int(RATE * seconds) for seconds in (0.4, 1.3, 2.0))
LOST_VOICE = 4  # to turn down the voice costs this much more than to leave some noise


class Network(ModuleDict):
    def __init__(self):
        inner = {f"inner{n}": Conv1d(UNITS, UNITS, 3, padding=n, dilation=n) for n in STRIDES}
        first, scene = Conv1d(BANDS, UNITS, 5, padding=2), Conv1d(2 * BANDS, UNITS, 1)
        super().__init__({"first": first, "scene": scene, **inner, "last": Conv1d(UNITS, BANDS, 1)})

    def forward(self, frames, scene):
        units = torch.relu(self["first"](frames.mT) + self["scene"](scene[..., None]))
        for stride in STRIDES:
            units = units + torch.relu(self[f"inner{stride}"](units))
        return torch.sigmoid(self["last"](units)).mT


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, nargs="?", help="the optional folder")
    recordings = Recordings(parser.parse_args().recordings, held_out=False)
    torch.manual_seed(0)
    rng, rooms = np.random.default_rng(0), RandomRooms(recordings)
    voices = list(Scenes(recordings).voices())
    mixes = [_mixed(rng, rooms, voices, MIX[n % len(MIX)]) for n in track(range(MIXES))]
    frames, scenes, heard, wanted = (
        torch.tensor(np.array(one)) for one in zip(*mixes, strict=True)
    )
    network = Network()
    optimiser = torch.optim.AdamW(network.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=STEPS)
    for _ in track(range(STEPS)):
        batch = torch.randint(MIXES, (BATCH,))
        kept = network(frames[batch], scenes[batch]) ** 2 * heard[batch]
        error = _loudness(kept) - _loudness(wanted[batch].minimum(heard[batch]))
        optimiser.zero_grad()
        (error**2 * torch.where(error < 0, LOST_VOICE, 1)).mean().backward()
        optimiser.step()
        schedule.step()
    weights = {name: one.half().numpy() for name, one in network.state_dict().items()}
    np.savez_compressed(enhancer.WEIGHTS, **weights)
    trained = network(frames[:1], scenes[:1])[0].detach()
    np.testing.assert_allclose(enhancer.gains(*mixes[0][:2]), trained, atol=0.02)


def _mixed(rng, rooms, voices, name):
    """What the network is given, and each band's power as heard and as wanted."""
    voice = coloured(rng, stretched(voices[rng.integers(len(voices))], rng.uniform(0.85, 1.18)))
    voice = voice[rng.integers(max(1, len(voice) - LONGEST)) :][:LONGEST]
    stress = np.interp(np.arange(len(voice)), np.linspace(0, LONGEST, 6), rng.uniform(-3, 3, 6))
    voice = unit(voice * 10 ** (stress / 20))
    dry = np.pad(voice, (LEAD, LENGTH - LEAD - len(voice)))
    room = rooms.room(rng, name)
    ring = _echo(rng, room)
    bed, gain = rooms.noise(rng, room, 2 * LENGTH), 10 ** (-room.speech / 20)
    bed = fftconvolve(stretched(bed, rng.uniform(0.85, 1.18))[:LENGTH], _echo(rng, room))
    bed = gain * coloured(rng, bed[:LENGTH])
    heard = powers(spectra(fftconvolve(dry, ring)[:LENGTH] + bed))
    early = ring * np.exp(-20 * np.arange(len(ring)) / RATE)
    wanted = powers(spectra(fftconvolve(dry, early)[:LENGTH]))
    top = peak(heard, LEAD, LEAD + len(voice))
    return *levels(heard, LEAD, LEAD + len(voice)), heard / top, wanted / top


def _echo(rng, room):
    """Either voice may be the nearer, or the network would tell them apart by the room's ring."""
    return echo(rng, room) if rng.random() < 0.7 else np.ones(1)


def _loudness(power):
    return (power + 1e-6) ** 0.15


if __name__ == "__main__":
    main()
