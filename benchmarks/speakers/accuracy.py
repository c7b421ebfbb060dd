"""How often a short clip goes to the right one of four, given its true start and end."""

import time
import zlib

import numpy as np
from scipy.signal import welch

from benchmarks.hearing.voices import RATE
from benchmarks.speakers.people import animated, coloured, utterance
from voicemaster.hearing.speakers import Voices
from voicemaster.rules.cards import NATIONS

LENGTHS = (0.6, 1.2)  # seconds
CLIPS = 10  # of each person
TABLES = 60
DOUBTED = -1.0  # evidence under this speaks against a voice


def report(encoder, people, rooms):
    print("| Voices | Room | Table | Right, 0.6 s | 1.2 s | Own doubted | Others' doubted |")
    print("|---|---|---|---|---|---|---|")
    for kind in ("real", "Kokoro"):
        if not (group := [one for one in people if one.real == (kind == "real")]):
            continue
        cases = [(kind, group, room, False) for room in ("table", "party", "lively")]
        cases += [(f"{kind}, animated", group, "table", True)]
        cases += [(f"{kind}, equalised", _equalised(group), "table", False)]
        for name, who, room, animate in cases:
            heard = [_heard(encoder, one, rooms, room, animate) for one in who]
            for table in ("mixed", "one sex"):
                shares = _shares(heard, [one.sex * (table == "one sex") for one in who])
                print(f"| {name} | {room} | {table} |", *(f"{one:.1%} |" for one in shares))


def speed(encoder, person):
    speech = np.concatenate(person.clips).astype(np.float32)
    for seconds in (0.6, 1.2, 2.2, 5, 11):
        began = time.process_time()
        for _ in range(10):
            encoder.embed(np.pad(speech[: int(seconds * RATE)], RATE // 2))
        print(f"{seconds} s of speech: {(time.process_time() - began) * 100:.0f} ms")


def _heard(encoder, person, rooms, room, animate):
    """Their password, which is always said in the table room, and their clips of each length."""
    rng = np.random.default_rng(zlib.crc32(person.name.encode()))

    def embed(sound, room, **options):
        sound = animated(sound, rng, 2) if animate else sound
        return encoder.embed(*utterance(rooms.place(sound, room, rng.integers(2**32))), **options)

    password, rest = person.password()
    clips = [[embed(clip[: int(n * RATE)], room) for clip in rest[:CLIPS]] for n in LENGTHS]
    return embed(password, "table", password=True), clips


def _shares(heard, kinds):
    """Each table is of one kind. Too few of a kind make no table."""
    rng, right, own, others = np.random.default_rng(0), [[] for _ in LENGTHS], [], []
    pools = [[one for one, its in zip(heard, kinds, strict=True) if its == kind] for kind in kinds]
    pools = [pool for pool in pools if len(pool) >= len(NATIONS)]
    for number in range(TABLES):
        pool, voices = pools[number % len(pools)], Voices()
        seated = dict(zip(NATIONS, (pool[at] for at in rng.permutation(len(pool))), strict=False))
        for nation, (password, _) in seated.items():
            voices = voices.enrol([nation], password)
        for nation, (_, by_length) in seated.items():
            for scores, clips in zip(right, by_length, strict=True):
                for match in map(voices.match, clips):
                    scores.append(match.likeliest == nation)
                    for one in NATIONS:
                        (own if one == nation else others).append(match.evidence(one) < DOUBTED)
    return [np.mean(scores) for scores in (*right, own, others)]


def _equalised(people):
    """With one broad spectrum for all. That removes their microphones, and part of each voice."""
    centres = np.geomspace(100, RATE / 2, 13)

    def spectrum(person):
        hertz, power = welch(np.concatenate(person.clips), RATE, nperseg=1024)
        octaves = abs(np.log2((hertz + 1) / centres[:, None])) < 0.5
        levels = 10 * np.log10(octaves @ power)
        return levels - levels.mean()

    usual = np.mean([spectrum(one) for one in people], axis=0)
    gains = [usual - spectrum(one) for one in people]
    return [
        one._replace(clips=[coloured(clip, gain) for clip in one.clips])
        for one, gain in zip(people, gains, strict=True)
    ]
