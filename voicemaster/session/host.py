"""Holds the conversation's mode, and carries out the effects of each step."""

from dataclasses import replace

from voicemaster.conversation import machine, speech
from voicemaster.conversation.answers import context_of
from voicemaster.conversation.effects import (
    Amend,
    Deal,
    Do,
    Effect,
    Petition,
    Play,
    Practised,
    Recite,
    Say,
    Then,
    say,
)
from voicemaster.conversation.modes import (
    Asking,
    Asleep,
    House,
    Mode,
    Outcome,
    Playing,
    Said,
    Timeout,
    bottom,
)
from voicemaster.language.meanings import About, Chair, Count, Dial, Meaning, Steer, Topic
from voicemaster.listening.decision import Act
from voicemaster.narration.events import narrate
from voicemaster.narration.line import Line
from voicemaster.rules.cards import FACTIONS, RIVAL, Faction, Nation
from voicemaster.rules.moves import Move
from voicemaster.session import misses
from voicemaster.session.chairs import Chairs
from voicemaster.session.dials import Dials
from voicemaster.session.evening import Evening
from voicemaster.session.inputs import Named
from voicemaster.session.sitting import Sitting
from voicemaster.session.speech_queue import SpeechQueue
from voicemaster.session.usher import Errands, Usher
from voicemaster.table import recorder

_ASIDES = (Recite.HELP, Recite.SCORE, Recite.ADVICE)


class Host:
    def __init__(
        self, sitting: Sitting, house: House, dials: Dials, speech_queue: SpeechQueue
    ) -> None:
        self.sitting, self.house, self.dials = sitting, house, dials
        self.speech_queue = speech_queue
        self.narrator = sitting.narrator
        self.usher = Usher(sitting, Chairs(sitting.store.folder))
        self.evening = Evening(self.narrator, sitting.store.folder, sitting.store.clock)
        if not sitting.table.steps:
            self.narrator.new_game()
        self.mode: Mode = machine.greet(sitting.table, house).mode
        self.leaving = False
        self.practised: Practised | None = None  # the lesson's last move, until its next step
        self._just: Steer | None = None
        self.then: tuple[Meaning, ...] = ()  # the steps that the last one calls for
        self.ticket = 0  # changes whenever an answer to the last question would be stale
        self.asked = self.rehearse_question()
        self.news: list[Line] = []  # what she said when the table or the lesson last moved on
        self._aside: list[Line] = []  # her latest answer to a question since then
        self._said_once: set[str] = set()

    def greet(self) -> list[Line]:
        house = self.house._replace(lesson=self.evening.lesson)
        lines = self._carry_out(machine.greet(self.sitting.table, house), None)
        self.news = self._less_question(lines)
        return self.sitting.disk_news() + lines

    def hear(self, heard: Said | Timeout | Chair) -> list[Line]:
        """All that she says to it."""
        was, mode, asked, bank = self.place, self.mode, self.asked, self.narrator.bank
        # A script, which is asked no opening question, holds every chair.
        guarded = self.usher.guarded if self.house.asks else frozenset()
        self.evening.lapse()
        house = self.house._replace(
            has_last=self.sitting.store.has_last,
            guarded=guarded,
            lesson=self.evening.lesson,
            just=self._just,
        )
        outcome = machine.step(mode, self.sitting.table, house, heard)
        lines = self._carry_out(outcome, heard if isinstance(heard, Said) else None)
        self._remember(outcome, self.place != was)
        if self.place != was or self.narrator.bank is not bank:
            self.news, self._aside = self._less_question(lines), []
        elif any(
            isinstance(one, Topic | Count | About) or one in _ASIDES for one in outcome.effects
        ):
            self._aside = self._less_question(lines)
        if (self.place, self.mode) != (was, mode):
            self.ticket += 1
            self._said_once.clear()
            if self.asked is asked:
                self.asked = self.rehearse_question()
        parting = self.leaving or self.mode == Asleep() != mode
        return self.sitting.disk_news(parting) + lines

    def name(self, nation: Nation, name: str) -> list[Line]:
        kept = self.dials.preferences.set({f"players.{nation}": name})
        self.sitting.name({nation: name})
        self.asked = self.rehearse_question()
        return self.sitting.disk_news() or ([] if kept else [self.narrator.line("setting.unsaved")])

    def run(self, errands: Errands) -> list[Line]:
        """Do what the usher asks. Each errand is done before he thinks of the next."""
        lines = []
        for errand in errands:
            match errand:
                case Named(nation, name) if name != self.sitting.table.names.get(nation, ""):
                    lines += self.name(nation, name)
                case Chair():
                    lines += self.hear(errand)
                case Say():
                    lines.append(self.narrator.pick(errand.line_id, errand.facts))
        return lines

    def seat(self, errands: Errands) -> list[Line]:
        """The same, and a game that was waiting begins once the last person has sat down."""
        lines = self.run(errands)
        if lines and self._may_begin:
            lines += self.hear(Said(Act((Steer.RESUME,))))
        return lines

    def tally(self) -> dict[Faction, int]:
        """Against the computer, each side's wins go with it, whichever colour it played.

        A script counts colours.
        """
        store, computer = self.sitting.store, self.sitting.table.seating.computer_side
        if not self.house.asks:
            return store.evening()
        winners = [
            winner if then is computer else RIVAL[winner]
            for winner, then in store.wins()
            if bool(then) == bool(computer)
        ]
        return {faction: winners.count(faction) for faction in FACTIONS}

    def ask(self) -> Line:
        self.asked = speech.question(self.narrator, self.mode, self.sitting.table)
        return self.asked

    def rehearse_question(self) -> Line:
        return speech.question(self.narrator.rehearsal(), self.mode, self.sitting.table)

    @property
    def place(self) -> tuple[object, ...]:
        """It changes whenever the table or the lesson moves on."""
        table = self.sitting.table
        return self.sitting.games, table._replace(names={}, records=0), bottom(self.mode)

    @property
    def _may_begin(self) -> bool:
        table = self.sitting.table
        seated = self.mode == Playing() and self.usher.guarded >= {*table.seating.people}
        return table.awaits_people and (seated or not self.house.asks)

    def _remember(self, outcome: Outcome, moved: bool) -> None:
        """What the page's board and its Undo need to know of the last thing done."""
        effects = outcome.effects
        if moved:
            self.practised = next((one for one in effects if isinstance(one, Practised)), None)
        if Do.GO_BACK in effects and moved:
            self._just = Steer.LAST_GAME
        elif Recite.HANDS in effects and say("redeal.same_turn") not in effects:
            self._just = Steer.REDEAL
        elif moved or say("tapped.redeal_undone") in effects:
            self._just = None

    def _carry_out(self, outcome: Outcome, said: Said | None) -> list[Line]:
        self.mode, self.then = outcome.mode, ()
        lines = []
        for effect in outcome.effects:
            lines += self.run(self.usher.follow())
            if self._may_begin and effect in (Recite.FIRST_TURN, Recite.QUESTION):
                first = Amend(recorder.after_deal(self.sitting.table), effect is Recite.FIRST_TURN)
                lines += self._do(first, said)
            lines += self._do(effect, said)
        return self.run(self.usher.follow()) + lines

    def _do(self, effect: Effect, said: Said | None) -> list[Line]:
        sitting, narrator = self.sitting, self.narrator
        match effect:
            case Play(act):
                record = recorder.answer(sitting.table, act) if isinstance(act, Move) else act
                events, narrator.tally = sitting.commit(record), self.tally()
                aloud, more = self.speech_queue.voice is not None, bool(said and said.more)
                *told, self.asked = speech.tell(narrator, sitting.table, events, aloud, more)
                return [*told, self.asked]
            case Amend(record, quietly):
                events, narrator.tally = sitting.commit(record), self.tally()
                return [] if quietly else narrate(narrator, sitting.table.scene, events)
            case Deal():
                seated = {one: sitting.table.names.get(one, "") for one in self.usher.guarded}
                sitting.deal(effect)
                if effect.swapped:
                    self.usher.swap()
                elif effect.seating.secret and not effect.same_people:
                    sitting.name(seated)  # the phones keep their chairs
            case Petition(nation):
                return self.run(self.usher.ask(nation))
            case Then(steps):
                self.then = steps
            case Dial():
                lines = self.dials.turn(effect)
                self.dials.tune(self.speech_queue.voice)
                return lines
            case Do.HUSH:
                self.speech_queue.interrupt()
            case Do.REPEAT:
                return self._repeat()
            case Do.GO_BACK:
                sitting.take_up(sitting.store.reopen_last())
            case Do.NOTE_MISS:
                self._note_miss(said.decision.text if said else "")
            case Do.LEAVE:
                self.leaving = True
            case Recite.QUESTION:
                return [self.ask()]
            case Recite.TURN_SO_FAR if said and said.more:
                pass  # the next step will change it
            case Say(line_id, once=True) if line_id in self._said_once:
                pass
            case _:
                self._said_once.update([effect.line_id] if isinstance(effect, Say) else ())
                narrator.tally = self.tally()
                return list(speech.words(narrator, self.mode, sitting.table, effect))
        return []

    def _repeat(self) -> list[Line]:
        earlier = [] if isinstance(self.mode, Asking) else self._aside + self.news
        lines = (*earlier, self.asked)
        return [replace(line, implied=False, window=False, tone=False) for line in lines]

    def _less_question(self, lines: list[Line]) -> list[Line]:
        return [line for line in lines if line is not self.asked]

    def _note_miss(self, sentence: str) -> None:
        config, folder = self.dials.preferences.config, self.sitting.store.folder
        prompt = context_of(self.mode, self.sitting.table).prompt
        if folder and config.hearing.keep_misses:
            misses.note(folder, misses.Miss(config.language, prompt, sentence))
