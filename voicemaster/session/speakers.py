"""Comes to know who speaks: by a roll call, and from the calls of the game."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from voicemaster.conversation import roll_call
from voicemaster.conversation.effects import Say
from voicemaster.conversation.lesson import Lesson
from voicemaster.conversation.modes import Asking, Manner, Mode, Playing, Said, Via, bottom
from voicemaster.conversation.roll_call import RollCall
from voicemaster.hearing.speakers import Embedding, Voices
from voicemaster.language.context import Context
from voicemaster.language.meanings import Meaning, Name, Pronoun, Query, Recognition, Reply, Start
from voicemaster.listening.decision import Act, Ask, Decision
from voicemaster.narration.line import Line
from voicemaster.rules.cards import NATIONS, Nation
from voicemaster.rules.moves import CALLS, VERDICTS
from voicemaster.session.dialogue import Answer, Dialogue
from voicemaster.session.host import Host
from voicemaster.session.voiceprints import Voiceprints
from voicemaster.table.table import Table

_LEARNED = (*CALLS, *VERDICTS)


class Speakers:
    """It hears everything before the dialogue does, since a roll call takes any words."""

    def __init__(self, host: Host, dialogue: Dialogue, clock: Callable[[], float]) -> None:
        self._host, self._dialogue = host, dialogue
        self._wanted = host.dials.preferences.config.hearing.voices
        self.prints = Voiceprints(host.sitting.store.folder, self._wanted, clock)
        self.hearing = self.has_model = False
        self.roll_call: RollCall | None = None
        self._names: list[Line] = []  # read back once the password is over
        self._doubted: Embedding | None = None  # the voice of the call that she asks about
        self._learning, self._offered, self._announced = True, False, bool(self.prints.voices)

    @property
    def able(self) -> bool:
        return self._wanted and self.hearing and self.has_model

    def context(self, how: Manner) -> Context:
        context = self._dialogue.context(how)
        if self.roll_call is None:
            return context
        ends = context.extra | {Reply.SKIP}
        return replace(context, extra=ends, naming=True, ordered=self.roll_call.nation)

    def hear(self, said: Said) -> Answer:
        host = self._host
        if self.roll_call and (answer := self._in_roll_call(self.roll_call, said)):
            return answer
        table, mode, games, place = host.sitting.table, host.mode, host.sitting.games, host.place
        lines, steps = self._dialogue.hear(said)
        if steps and self.roll_call:  # any call cuts it off
            self.roll_call, lines[:0], self._names = None, self._names, []
        if games != host.sitting.games:
            swapped = Start.SWAP in steps
            voices = self.prints.voices
            self.prints.set(voices.swap(Nation.UK, Nation.CUBA) if swapped else voices)
        if Start.SWAP not in steps:
            self.see_people(table)
        if host.place != place:
            lines[-1:-1] = self._learn(said.decision, steps)
        if isinstance(ask := said.decision, Ask) and not isinstance(mode, Asking):
            self._doubted = ask.voice if ask.choices[0] in _LEARNED else None
        elif not isinstance(host.mode, Asking):
            self._doubted = None
        if self._begins_evening(mode, games):
            lines[-1:-1] = [host.narrator.line("roll_call.offer")]
            self._dialogue.recent = self._dialogue.recent._replace(offered=Recognition.ROLL_CALL)
        if Recognition.FORGET in steps:
            self.prints.set(Voices())
            self._learning, self._offered = False, True
            lines[:0] = [host.narrator.line("voices.forgotten")] * (not self.prints.trouble)
        if Recognition.ROLL_CALL in steps:
            lines = [line for line in lines if line is not host.asked] + self._begin()
        return Answer(self.news() + lines, steps)

    def see_people(self, before: Table) -> None:
        """A chair whose person has changed has a voice that she does not know."""
        now, voices = self._host.sitting.table, self.prints.voices
        left = [
            nation
            for nation in NATIONS
            if nation in now.seating.computer
            or before.names.get(nation, now.names.get(nation)) != now.names.get(nation)
        ]
        if any(nation in voices.known for nation in left):
            self.prints.set(voices.forget(*left))

    def news(self) -> list[Line]:
        """Of their file. It also ends an evening that has lapsed."""
        if self.prints.stale:
            self.prints.set(Voices())
            self._learning, self._offered, self._announced = True, False, False
        trouble, self.prints.trouble, say = self.prints.trouble, None, self._host.narrator.line
        return [say("voices.unkept"), say("notice.detail", detail=trouble)] if trouble else []

    def next_person(self) -> list[Line]:
        """The password is over, or never came."""
        assert self.roll_call is not None
        self.roll_call, voices = self.roll_call.next(self.prints.voices)
        self.prints.set(voices)
        return self._ask() if self.roll_call.due else self._end()

    def _begin(self) -> list[Line]:
        say = self._host.narrator.line
        if not self.able:
            why = "no_ears" if not self.hearing else "no_model" if self._wanted else "off"
            return [say(f"voices.{why}"), self._host.ask()]
        self.roll_call = RollCall(roll_call.people(self._host.sitting.table))
        self._learning = self._offered = self._announced = True
        return [say("roll_call.begin"), *self._ask()]

    def _in_roll_call(self, call: RollCall, said: Said) -> Answer | None:
        """None for words that are no part of it."""
        decision = said.decision
        steps = decision.steps if isinstance(decision, Act) else ()
        if steps in ((Reply.SKIP,), (Query.REPEAT,)):
            return Answer(self._end() if Reply.SKIP in steps else self._ask(), steps)
        names = [one for one in steps if isinstance(one, Name)]
        if names != list(steps) or not (names or said.how.via is Via.SPOKEN):
            return None
        for name in names:
            table, named = self._host.sitting.table, name
            if name.who is Pronoun.ME:
                named = Name(call.nation, name.name)
            self._names += [replace(one, window=False) for one in self._dialogue.name(named)]
            self.see_people(table)
        if decision.voice and not said.unsaid:  # what is said over her is no password
            self.roll_call = call = call.hear(decision.voice)
        return Answer(self.next_person() if call.has_password else [], steps)

    def _ask(self) -> list[Line]:
        assert self.roll_call is not None
        return self._say(self.roll_call.ask(self._host.sitting.table))

    def _end(self) -> list[Line]:
        self.roll_call = None
        result = roll_call.result(self.prints.voices, self._host.sitting.table)
        return [*self._say(result), self._host.ask()]

    def _say(self, cues: Iterable[Say]) -> list[Line]:
        self._host.ticket += 1  # what was begun before is not the next person's answer
        names, self._names = self._names, []
        return names + [self._host.narrator.pick(cue.line_id, cue.facts) for cue in cues]

    def _learn(self, decision: Decision, steps: tuple[Meaning, ...]) -> list[Line]:
        table = self._host.sitting.table
        voice = None
        if isinstance(decision, Act) and not (decision.relayed or decision.late):
            called = any(step in _LEARNED for step in steps)
            voice = decision.voice if called else self._doubted if Reply.YES in steps else None
        if voice and self._wanted and self._learning and bottom(self._host.mode) == Playing():
            self.prints.hear(table, voice)
        self.prints.follow(table)
        first = bool(self.prints.voices) and not self._announced
        self._announced |= first
        return [self._host.narrator.line("voices.learning")] * first

    def _begins_evening(self, mode: Mode, games: int) -> bool:
        host, table = self._host, self._host.sitting.table
        begun = (bottom(mode), games) != (Playing(), host.sitting.games) and not table.steps
        if self._offered or not (self.able and begun and host.mode == Playing()):
            return False
        self._offered = True
        taught = isinstance(bottom(mode), Lesson)  # which has offered it
        return not (taught or self.prints.voices) and len(roll_call.people(table)) > 1
