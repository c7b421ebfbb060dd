"""The roll call: each person in turn says a password, so that she learns their voice."""

from typing import NamedTuple

from voicemaster.conversation.effects import Say, say
from voicemaster.hearing.speakers import Embedding, Voices
from voicemaster.hearing.speakers.voices import ENOUGH
from voicemaster.rules.cards import Nation
from voicemaster.table.table import Table

PASSWORD = 3.0  # seconds of speech, after which she waits for no more of it

Person = tuple[Nation, ...]


class RollCall(NamedTuple):
    due: tuple[Person, ...]  # the first is being asked
    heard: Embedding | None = None  # of their answer so far
    answered: bool = False  # by anyone

    @property
    def nation(self) -> Nation:
        return self.due[0][0]

    @property
    def has_password(self) -> bool:
        return self.heard is not None and self.heard.seconds >= PASSWORD

    def hear(self, voice: Embedding) -> "RollCall":
        return self._replace(heard=self.heard.merged(voice) if self.heard else voice)

    def ask(self, table: Table) -> tuple[Say, ...]:
        line_id = "roll_call.ask" if self.nation in table.names else "roll_call.ask_name"
        return say(line_id, nation=self.nation), say(f"roll_call.password_{self.nation}")

    def next(self, voices: Voices) -> tuple["RollCall", Voices]:
        """If the first person says nothing, the table does not want it, and nobody is left due."""
        if self.heard and self.heard.seconds >= ENOUGH:
            return RollCall(self.due[1:], answered=True), voices.enrol(self.due[0], self.heard)
        wanted = self.answered or self.heard is not None
        return RollCall(self.due[1:] if wanted else (), answered=self.answered), voices


def people(table: Table) -> tuple[Person, ...]:
    """One name at several chairs is one person."""
    found: dict[object, Person] = {}
    for seat, nation in enumerate(table.seating.people):
        who = table.names.get(nation, "").casefold() or seat
        found[who] = (*found.get(who, ()), nation)
    return tuple(found.values())


def result(voices: Voices, table: Table) -> tuple[Say, ...]:
    if not voices:
        return (say("roll_call.none"),)
    apart = people(table)
    alike = [pair for pair in voices.too_alike if not any({*pair} <= {*one} for one in apart)]
    same = [one for one in table.seating.people if any(one in pair for pair in alike)]
    missed = [one for one in table.seating.people if one not in voices.known]
    return (
        say("roll_call.done"),
        *[say("roll_call.alike", nations=same)] * bool(same),
        *[say("roll_call.missed", nations=missed)] * bool(missed),
    )
