"""Whole games in four voices, heard by her listener and played by her session.

Calls, verdicts, talk and passwords are sound. The other steps, and the answers to her questions,
are given to her as if she had understood them.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from benchmarks.hearing.voices import stretched
from benchmarks.speakers.people import animated, coloured
from tests.support.table import Sit, phrases_for, settle
from voicemaster.hearing.recogniser import SpeechModel
from voicemaster.hearing.whisper import Whisper
from voicemaster.listening.decision import Ask
from voicemaster.listening.listener import Listener
from voicemaster.listening.vocabulary import Vocabulary
from voicemaster.models import rescoring_model
from voicemaster.rules.cards import NATIONS, Nation
from voicemaster.rules.moves import Move
from voicemaster.session.inputs import SpeakerModel

DECIDED = {"call": ("pass", "capture", "denounce"), "verdict": ("truth", "lie")}
PLAIN = ("command", "talk", "")  # kinds of line
REMARKS = 2  # of table talk, before each decision
SHOUTS = 0.3  # the chance that someone else shouts a decision first
TRIES = 3  # after which the responder gives up
TURN_OF_CHANGE = 2
COLD = (0, 3, 0, -2, -5, -8, -8)  # dB, from low to high


class Kind(NamedTuple):
    learns: bool = True
    roll_call: bool = True
    change: str = ""


KINDS = {
    "neither": Kind(learns=False, roll_call=False),
    "learning alone": Kind(roll_call=False),
    "a roll call": Kind(),
    "a roll call, then a cold": Kind(change="cold"),
    "a roll call, then two change chairs": Kind(change="chairs"),
}
COUNTS = ("turns", "shouts", "false moves", "needless questions", "calls", "asked", "repeated")


def report(encoder, people, rooms, model, games):
    players = [one for one in people if all(_decisions(one, prompt) for prompt in DECIDED)]
    listener = Listener(
        Vocabulary(SpeechModel(model), phrases_for("en")), Whisper(rescoring_model("en")), encoder
    )
    print(f"| A game, of {games} |", *(f"{name} |" for name in (*COUNTS, "given up")))
    print("|---" * (len(COUNTS) + 2) + "|")
    for name, kind in KINDS.items():
        played = [Game(listener, rooms, players, kind, seed).play() for seed in range(games)]
        total = sum((game.counts for game in played), Counter())
        cells = (f"{total[one] / games:.1f} |" for one in (*COUNTS, "given up"))
        print(f"| {name} |", *cells, flush=True)
        if kind.change:
            print("After the change:", *(" ".join(game.changed) for game in played), sep="\n  ")


class Game:
    def __init__(self, listener, rooms, players, kind, seed):
        self._listener, self._rooms, self._kind, self._seed = listener, rooms, kind, seed
        order = np.random.default_rng(seed).permutation(len(players))
        self._seated = {nation: players[at] for nation, at in zip(NATIONS, order, strict=False)}
        self._sit = Sit({"hearing": {"voices": kind.learns}}, plain=True, voice=True)
        self._sit.post(SpeakerModel())
        self._changing = ()
        self.counts, self.changed = Counter(), []  # the latter: how those people's calls fared

    def play(self):
        if self._kind.roll_call:
            self._roll_call()
        while not (now := self._sit.snapshot).winner:
            # Each kind of game has the same dice at the same point.
            self._rng = np.random.default_rng([self._seed, now.turn, *now.prompt.encode()])
            if now.turn >= TURN_OF_CHANGE and not self._changing:
                self._change()
            if now.prompt in DECIDED:
                self._kibitz(now.prompt, now.responder)
                self._decide(now.prompt, now.responder)
            else:
                moves = [one for one in now.answers if isinstance(one, Move)]
                self._give("yes" if now.prompt == "confirm" else self._any(moves))
        self.counts["turns"] = now.turn
        return self

    def _roll_call(self):
        self._rng = np.random.default_rng(self._seed)
        self._give("roll_call")
        for nation, person in self._seated.items():
            spare = [
                clip for clip, line in zip(person.clips, person.lines, strict=True) if _spare(line)
            ]
            self._say(person._replace(clips=spare).password()[0])
            while nation not in self._sit.snapshot.voices.known and self._in_roll_call(nation):
                settle(self._sit)
                self._sit.wait(1)

    def _in_roll_call(self, nation):
        return self._sit.snapshot.context.ordered == nation

    def _change(self):
        seated = self._seated
        if self._kind.change == "cold":
            hoarse = [coloured(stretched(clip, 1.12), COLD) for clip in seated[Nation.UK].clips]
            seated[Nation.UK], self._changing = (
                seated[Nation.UK]._replace(clips=hoarse),
                [Nation.UK],
            )
        elif self._kind.change == "chairs":
            self._changing = one, other = Nation.UK, Nation.CUBA
            seated[one], seated[other] = seated[other], seated[one]

    def _kibitz(self, prompt, responder):
        rival = self._seated[self._any([one for one in NATIONS if one != responder])]
        talk = [
            clip
            for person in self._seated.values()
            for clip, line in _said(person)
            if line.prompt == prompt and not line.meanings
        ]
        shouts = [self._any(_decisions(rival, prompt))[0]] * (self._rng.random() < SHOUTS)
        self.counts["shouts"] += len(shouts)
        for clip in [*(self._any(talk) for _ in range(REMARKS)), *shouts]:
            before = self._steps
            if self._say(clip) == "asked":
                self.counts["needless questions"] += 1
                self._give("no")
            self.counts["false moves"] += self._steps > before
            while self._steps > before:
                self._give("undo")

    def _decide(self, prompt, responder):
        clip, line = self._any(_decisions(self._seated[responder], prompt))
        before, fate = self._steps, "taken"
        for attempt in range(TRIES):
            if self._say(clip) == "asked":
                self._give("yes")
                fate = "asked"
            if self._steps > before:
                fate = "repeated" if attempt else fate
                break
        else:
            self._give(line.meanings.split()[0].partition(":")[0])
            fate = "given up"
        self.counts.update(["calls", fate])
        self.changed += [fate] * (responder in self._changing)

    def _say(self, clip):
        settle(self._sit)
        sound = self._rooms.place(animated(clip, self._rng), "table", self._rng.integers(2**32))
        now = self._sit.snapshot
        decisions = [one for _, one in self._listener.play([sound], now.context, now.voices)]
        for decision in decisions:
            self._sit.hear(decision)
        return "asked" if any(isinstance(one, Ask) for one in decisions) else ""

    def _give(self, meaning):
        settle(self._sit)
        self._sit.say(meaning)

    def _any(self, some):
        return some[self._rng.integers(len(some))]

    @property
    def _steps(self):
        return len(self._sit.table.steps)


def _said(person):
    """Single calls and talk, without her name, after which any voice is obeyed."""
    said = zip(person.clips, person.lines, strict=False)
    return [(clip, line) for clip, line in said if "Genev" not in line.text and line.kind in PLAIN]


def _spare(line):
    """For a password: it is said at no other time, and is no call."""
    return line.prompt not in DECIDED and "Genev" not in line.text


def _decisions(person, prompt):
    return [
        (clip, line)
        for clip, line in _said(person)
        if line.prompt == prompt and line.meanings.startswith(DECIDED[prompt])
    ]
