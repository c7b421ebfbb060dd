"""Takes what was said a step at a time, in the light of what came just before it."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from voicemaster.conversation import recent as recently
from voicemaster.conversation.answers import context_of
from voicemaster.conversation.modes import Asking, Manner, Said, Via, WhoConcedes
from voicemaster.conversation.recent import Recent
from voicemaster.genevieve.advice import advise
from voicemaster.language.context import Context
from voicemaster.language.meanings import (
    About,
    Count,
    Fix,
    Meaning,
    Name,
    Query,
    Side,
    Steer,
    Topic,
)
from voicemaster.listening.decision import Act, Ask
from voicemaster.narration.line import Line
from voicemaster.rules.cards import Card
from voicemaster.rules.moves import CARD_OF, Move
from voicemaster.session.host import Host
from voicemaster.settings import names
from voicemaster.system.errors import BadInput


class Answer(NamedTuple):
    lines: list[Line]
    steps: tuple[Meaning, ...] = ()  # those that counted


class Dialogue:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.recent = Recent()
        self.past_names: tuple[str, ...] = ()

    def context(self, how: Manner) -> Context:
        table = self._host.sitting.table
        context = context_of(self._host.mode, table, how._replace(breath=self._breath(how)))
        context = self.recent.laid_over(context, table, how.via is Via.SPOKEN)
        return replace(context, past_names=self.past_names)

    def hear(self, said: Said) -> Answer:
        match said.decision:
            case Act() as act:
                return self._follow(said, act)
            case Ask(choices, speaker=speaker) as ask:
                context, table = self.context(said.how), self._host.sitting.table
                choices = tuple(recently.meant(one, context, table, speaker) for one in choices)
                if isinstance(choices[0], Fix | Name):  # it is read back in any case
                    return self._follow(said, Act(choices[:1], speaker=speaker))._replace(steps=())
                if len(choices) > 1:
                    self.recent = self.recent._replace(choices=choices)
                said = said._replace(decision=replace(ask, choices=choices))
        return Answer(self._host.hear(said))

    def name(self, name: Name) -> list[Line]:
        """Takes a name from the page."""
        self.recent = self.recent._replace(renamed=())
        return self._name(name)

    def _breath(self, how: Manner) -> int:
        return self.recent.breath if how.window else 1

    def _follow(self, said: Said, act: Act) -> Answer:
        """She reads the steps back together, and asks only the question that the last leaves."""
        host, how = self._host, said.how._replace(breath=self._breath(said.how))
        place, fewest = host.place, len(host.sitting.table.steps)
        if act.late and len(act.steps) > 1 and self.context(how).takes(act.steps[0]):
            return Answer(host.hear(said), act.steps)
        steps, implied = deque(act.steps), deque[Meaning]()
        lines, taken, question = list[Line](), list[Meaning](), list[Line]()
        while due := implied or steps:
            table, context = host.sitting.table, self.context(how)
            step = recently.meant(due[0], context, table, act.speaker)
            if (taken or lines) and not context.takes(step):
                break
            due.popleft()
            one = Said(replace(act, steps=(step,)), how, said.unsaid, more=bool(implied or steps))
            shown, moved = len(table.position.game.state.past), len(table.steps) > fewest
            told, counted = self._take(one, context, bool(taken))
            if len(past := host.sitting.table.position.game.state.past) > shown and moved:
                told = self._with_card(past[-1].card, told)
                fewest = len(table.steps)  # the call stands once its card has been seen
            fewest = min(fewest, len(host.sitting.table.steps))
            question = [line for line in told if line is host.asked] or question
            lines += [line for line in told if line is not host.asked]
            taken += [step] * (counted and due is steps)
            implied += self._implied(act, bool(steps))
            how = how._replace(window=False, breath=1)
        if left := [one for one in (*steps, *act.left) if not isinstance(one, Side)]:
            lines.append(host.narrator.line("breath.left", steps=left))
        if host.place != place:
            host.news = list(lines)
            breath = max(1, len(host.sitting.table.steps) - fewest)
            self.recent = self.recent._replace(breath=breath)
        return Answer(_one_window(lines + question), tuple(taken))

    def _take(self, said: Said, context: Context, same_breath: bool) -> tuple[list[Line], bool]:
        """Her lines, and whether the step counted."""
        host, recent, place, act = self._host, self.recent, self._host.place, said.decision
        assert isinstance(act, Act)
        (step,) = act.steps
        if not context.takes(step):
            return host.hear(said), False
        self.recent = Recent(recent.advised, breath=recent.breath)
        if recent.takes_back_name(step, host.mode):
            for name in reversed(recent.renamed):
                host.name(name.nation, name.name)
            return [host.narrator.line("name.undone"), host.ask()], True
        if isinstance(step, Fix | Name):
            ways = recently.readings(step, host.sitting.table, act.speaker)
            if ways != (step,):
                self.recent = self.recent._replace(choices=ways)
                sides = isinstance(step, Fix) and step.what != "cards"
                return [host.narrator.line("ask.whose_side" if sides else "ask.whose_chair")], False
        if isinstance(step, Name):
            if not step.name:
                return [host.narrator.line("name.missing")], False
            self.recent = self.recent._replace(renamed=recent.renamed if same_breath else ())
            return self._name(step), bool(self.recent.renamed)
        by_name = said.how.via is not Via.TAPPED and not act.by_suit
        if by_name and isinstance(step, Move) and step in CARD_OF:
            host.narrator.named(CARD_OF[step])
        lines, table = host.hear(said), host.sitting.table
        if host.place != place:
            self.recent = Recent()
        elif step is Query.ADVICE and not table.position.game.state.ultimatum:
            advised = recent.advice(table) or Move(str(advise(table.position.game).what))
            self.recent = self.recent._replace(advised=advised)
        elif isinstance(
            question := step.question if isinstance(step, About) else step, Topic | Count
        ):
            self.recent = self.recent._replace(question=question)
        return lines, True

    def _implied(self, act: Act, more: bool) -> tuple[Meaning, ...]:
        """What follows from the last step without being said."""
        mode = self._host.mode
        side = act.speaker and recently.side(self._host.sitting.table, act.speaker)
        if side and not more and Steer.CONCEDE in act.steps and isinstance(mode, Asking):
            return (Side[side.name],) if mode.question == WhoConcedes() else ()
        return self._host.then

    def _with_card(self, card: Card, told: list[Line]) -> list[Line]:
        """The card of a breath is read back, so that it can be corrected before it is handed on."""
        if self._host.sitting.table.seating.dealt:
            return told
        read_back = replace(self._host.narrator.line("read_back.card", card=card), window=True)
        return [read_back, *(line for line in told if line.id != read_back.id)]

    def _name(self, new: Name) -> list[Line]:
        host, say = self._host, self._host.narrator.line
        table, nation = host.sitting.table, new.nation
        try:
            name = names.given(new.name)
        except BadInput:
            return [say("name.unfit", count=names.MAX_NAME)]
        if nation in table.seating.computer:
            return [say("name.computer", nation=nation)]
        was = Name(nation, table.names.get(nation, ""))
        self.recent = self.recent._replace(renamed=(*self.recent.renamed, was))
        trouble = host.name(nation, name)
        if not name:
            return trouble
        return [replace(say("name.read_back", nation=nation), window=True), *trouble]


def _one_window(lines: list[Line]) -> list[Line]:
    last = max((at for at, line in enumerate(lines) if line.window), default=0)
    return [replace(line, window=False) if at < last else line for at, line in enumerate(lines)]
