"""Made-up voices, for tests that need no model. Any two names are easy to tell apart."""

import random

from voicemaster.hearing.speakers import Embedding, Voices
from voicemaster.hearing.speakers.embedding import SIZE
from voicemaster.rules.cards import Nation


def said(person, seconds=1.0, take=0):
    """That person's voice. Each take differs a little."""
    voice, slip = random.Random(person), random.Random(f"{person} {take}")
    vector = tuple(voice.gauss(0, 0.04) + slip.gauss(0, 0.01) for _ in range(SIZE))
    return Embedding(vector, seconds)


def table(**people):
    """After a roll call: table(usa="ann", uk="bob")."""
    voices = Voices()
    for nation, person in people.items():
        voices = voices.enrol([Nation(nation)], said(person, 4.0, take=nation))
    return voices
