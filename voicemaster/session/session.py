"""One thread owns the game. Front ends post to its queue, and are shown what comes of it."""

import queue
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from voicemaster.conversation.answers import is_secret, timeouts
from voicemaster.conversation.modes import (
    TYPING,
    Asleep,
    Manner,
    Opening,
    Playing,
    Said,
    Timeout,
    Via,
)
from voicemaster.language.context import ANYTIME
from voicemaster.language.meanings import MAX_TYPED, About, Count, Name, Query, Topic
from voicemaster.listening.decision import Act, Decision, Ignore, Why
from voicemaster.listening.words import decide_typed
from voicemaster.narration.bank import Bank
from voicemaster.narration.line import Line
from voicemaster.session import inputs, snapshots
from voicemaster.session.dialogue import Dialogue
from voicemaster.session.host import Host
from voicemaster.session.ports import Screen, Speech, Update, Voice
from voicemaster.session.rehearsal import likely_lines
from voicemaster.session.snapshot import Snapshot
from voicemaster.session.speakers import Speakers
from voicemaster.session.timers import Timers
from voicemaster.session.usher import Errands
from voicemaster.table import history

HEARTBEAT = 1.0  # seconds between turns of the loop, at most
DISK_CHECK = 5.0  # seconds between looks at the saved game, and tries to catch up


@dataclass(frozen=True)
class _NewVoice:
    voice: Voice | None


_Equipment = _NewVoice | inputs.Hearing | inputs.SpeakerModel | inputs.Served


class Session:
    def __init__(
        self, host: Host, news: Sequence[inputs.Notice], clock: Callable[[], float] = time.monotonic
    ) -> None:
        """She gives the `news` before her greeting."""
        self.finished = False
        self.last_beat = self._disk_checked = clock()
        self._host, self._narrator, self._speech_queue = host, host.narrator, host.speech_queue
        self._news, self._clock, self._dialogue = news, clock, Dialogue(host)
        self._speakers = Speakers(host, self._dialogue, clock)
        self._timers = Timers(host.dials.preferences.config.pace, clock)
        self._inputs: queue.SimpleQueue[inputs.Input | _NewVoice] = queue.SimpleQueue()
        self._screens: list[Screen] = []
        self._hearing = self._waiting = False
        self._phone_aloud = self._overheard_phone = False
        self.snapshot = self._snapshot()

    @property
    def bank(self) -> Bank:
        return self._narrator.bank

    def post(self, item: inputs.Input) -> None:
        self._inputs.put(item)

    def attach(self, screen: Screen) -> None:
        self._screens.append(screen)

    def attach_speech(self, speech: Speech) -> None:
        self._host.dials.speech = speech

    def give_voice(self, voice: Voice | None) -> None:
        self._inputs.put(_NewVoice(voice))

    def run(self) -> None:
        self.begin()
        while not self.finished:
            self.step(wait=True)

    def begin(self) -> None:
        """Say the opening, once the front ends have had their chance to bring a voice."""
        waiting = []
        self._equip(inputs.Hearing(False))
        while not self._inputs.empty():
            item = self._inputs.get()
            if isinstance(item, _Equipment):
                self._equip(item)
            else:
                waiting.append(item)
        self._say([*chain.from_iterable(map(self._put, self._news)), *self._host.greet()])
        for other in waiting:
            if not self.finished:
                self._take(other)

    def step(self, wait: bool = False) -> bool:
        """Take one input if there is one, then see to the timers."""
        now = self.last_beat = self._clock()
        timeout = self._next_timeout()
        due = [now + HEARTBEAT, *(timeout[:1] if timeout else ())]
        if self._speech_queue.deadline is not None:
            due.append(self._speech_queue.deadline)
        try:
            item = self._inputs.get(wait, max(0.0, min(due) - now))
        except queue.Empty:
            item = None
        if item is not None:
            self._take(item)
        self._seat(self._host.usher.tick(self._clock(), self._announcing))
        self._speech_queue.advance()
        self._publish()
        if (timeout := self._next_timeout()) and self._clock() >= timeout[0]:
            self._timers.spent.add(timeout[1])
            silent = self._speakers.roll_call is not None
            self._say(self._speakers.next_person() if silent else self._host.hear(timeout[1]))
        if self._clock() >= self._disk_checked + DISK_CHECK:
            self._disk_checked = self._clock()
            self._host.sitting.store.save()
            self._announce(self._host.sitting.disk_news() + self._speakers.news())
        return item is not None

    def _take(self, item: inputs.Input | _NewVoice) -> None:
        host = self._host
        match item:
            case inputs.Typed() | inputs.Tapped() | inputs.Heard() if host.leaving:
                pass
            case inputs.Typed(text):
                self._typed(text)
            case inputs.Tapped(meaning, ticket, chair):
                if ticket == host.ticket and self.snapshot.may_tap(meaning, chair):
                    self._read(
                        Act((meaning,), speaker=(chair,) if chair else ()), Manner(Via.TAPPED)
                    )
                else:
                    self._say([], late_tap=item)
            case inputs.Heard(decision, _) if self._phone_aloud or self._overheard_phone:
                self._say([], decision=Ignore(Why.OWN_VOICE, text=decision.text), spoken=True)
            case inputs.Heard(decision, ticket) if ticket != host.ticket:
                self._read(_overtaken(decision), self._speech())
            case inputs.Heard(decision, _):
                self._read(decision, self._speech())
            case inputs.Named(nation, name):
                table = host.sitting.table
                self._announce(self._dialogue.name(Name(nation, name)))
                self._speakers.see_people(table)
            case _ if isinstance(item, inputs.ChairInput):
                self._seat(host.usher.take(item))
            case inputs.Talking(active):
                self._speech_queue.talking = active
                self._timers.stirred()
                self._overheard_phone = active and self._phone_aloud
            case inputs.Aloud(active):
                self._phone_aloud = active
                self._overheard_phone |= active and self._speech_queue.talking
            case inputs.Spoken(number):
                self._speech_queue.spoken(number)
            case inputs.Skip():
                self._speech_queue.skip()
            case inputs.Notice():
                self._notice(item)
            case inputs.Leave():
                self.finished = True
            case _:
                self._equip(item)

    def _equip(self, item: _Equipment) -> None:
        match item:
            case inputs.Hearing(working):
                self._hearing = self._speakers.hearing = self._speech_queue.windows = working
                self._speech_queue.talking &= working
                if working and (folder := self._host.sitting.store.folder):
                    self._dialogue.past_names = history.names(folder)
                self._narrator.touch = self._host.house.asks and not working
            case inputs.SpeakerModel():
                self._speakers.has_model = True
            case inputs.Served(up):
                self._narrator.phones, self._narrator.page_down = up, not up
            case _NewVoice(voice):
                self._host.dials.tune(voice)
                self._speech_queue.change_voice(voice)
        self._narrator.roll_call = self._speakers.able

    def _put(self, notice: inputs.Notice) -> list[Line]:
        lines = [self._narrator.line(f"notice.{notice.id}")]
        if notice.detail:
            lines.append(self._narrator.line("notice.detail", detail=notice.detail))
        return lines

    def _notice(self, notice: inputs.Notice) -> None:
        lines = self._put(notice)
        if notice.repeat_prompt and self._host.mode != Asleep():
            owed, self._speech_queue.owed = self._speech_queue.owed, []
            lines += [line for line in owed if not line.id.startswith("notice.")]
            lines.append(self._host.ask())
        self._announce(lines)

    @property
    def _announcing(self) -> bool:
        return any(line.id == "seat.countdown" for line in self._speech_queue.unsaid)

    def _seat(self, errands: Errands) -> None:
        usher, lines = self._host.usher, self._host.seat(errands)
        told, usher.told = tuple(usher.told), []
        if lines or told:
            self._say(lines, told=told)

    def _announce(self, lines: list[Line]) -> None:
        if lines and self._host.mode == Asleep():
            self._publish(Update(self.snapshot, tuple(lines)))  # nobody is there to be told
        elif lines:
            self._say(lines)

    def _typed(self, text: str) -> None:
        if len(text) > MAX_TYPED:
            refusal = self._narrator.line("reply.too_long", count=MAX_TYPED)
            self._say([refusal], decision=Ignore(Why.TALK))
            return
        decision = decide_typed(self._host.dials.phrases, text, self._speakers.context(TYPING))
        if isinstance(decision, Ignore) and text.strip():
            decision = replace(decision, addressed=True)  # nobody types table talk
        self._read(decision, TYPING)

    def _read(self, decision: Decision, how: Manner) -> None:
        host, speech_queue, spoken = self._host, self._speech_queue, how.via is Via.SPOKEN
        said = Said(
            decision, how, speech_queue.dispensable, speech_queue.busy or self._timers.just_asked
        )
        table = host.sitting.table
        lines, steps = self._speakers.hear(said)
        if steps:
            speech_queue.interrupt()
        if steps and spoken:
            if speech_queue.voice:
                speech_queue.voice.chime()
            lines[-1:-1] = host.dials.suggestion(steps[0])
        self._say(
            lines,
            steps=steps,
            advice=self._dialogue.recent.advised if Query.ADVICE in steps else None,
            decision=decision,
            spoken=spoken,
            face_down=any(is_secret(table, step) for step in steps),
        )

    def _snapshot(self) -> Snapshot:
        return snapshots.take(
            self._host, self._dialogue, self._speakers, self._speech(), self._hearing
        )

    def _speech(self) -> Manner:
        strict = self._host.dials.preferences.config.hearing.strict
        return Manner(Via.SPOKEN, self._speech_queue.window_open, strict)

    def _next_timeout(self) -> tuple[float, Timeout] | None:
        if self._speech_queue.busy:
            return None
        host = self._host
        possible = timeouts(host.mode, host.sitting.table, host.house)
        if self._speakers.roll_call:
            possible = (Timeout.LAPSE,)
        return self._timers.next(possible, self._hearing, self._speech_queue.talking)

    def _say(self, lines: list[Line], **about: Any) -> None:
        """`about` are the other fields of the update."""
        if self._host.ticket != self.snapshot.ticket:
            self._timers.spent.clear()
            self._speech_queue.owed = []
        if lines := [line for line in lines if not line.implied]:
            self._waiting = False
            self._speech_queue.say(lines)
        self._publish(Update(self.snapshot, tuple(lines), **about))
        if lines:  # last, so that she does not wait for the disk before she speaks
            self._host.evening.keep(self._host.mode)

    def _publish(self, update: Update | None = None) -> None:
        before = self.snapshot
        self.snapshot = self._snapshot()
        if update:
            self._show(update)
            if update.said:
                self._prepare()
        if self._host.leaving and not self._speech_queue.busy:
            self.finished = True
        elif not self._speech_queue.busy and not self._waiting:
            self._waiting = True
            self._timers.asked()
            self._show(Update(self.snapshot, waiting=True))
        elif not update and self.snapshot != before:
            self._show(Update(self.snapshot))

    def _show(self, update: Update) -> None:
        for screen in self._screens:
            screen.show(replace(update, snapshot=self.snapshot, bank=self.bank))

    def _prepare(self) -> None:
        """Have the voice render the rest of this speech, then the start of each likely next one."""
        voice, host = self._speech_queue.voice, self._host
        if voice is None:
            return
        answers = self.snapshot.answers if host.mode in (Playing(), Opening()) else ()
        likely = likely_lines(self._narrator, host.sitting.table, answers)
        voice.prepare(list(dict.fromkeys([*self._speech_queue.upcoming, *likely])))


def _overtaken(decision: Decision) -> Decision:
    """The question changed while this was being said, so it may ask, but must do nothing."""
    if isinstance(decision, Ignore):
        return decision if decision.addressed else Ignore(Why.NOT_NOW, text=decision.text)
    if isinstance(decision, Act) and all(
        isinstance(one, Topic | Count | About) for one in decision.steps
    ):
        return decision
    if isinstance(decision, Act) and decision.steps[0] in ANYTIME:
        return Ignore(Why.NOT_NOW, text=decision.text, addressed=True, meaning=decision.steps[0])
    return Ignore(Why.NOT_NOW, text=decision.text)
