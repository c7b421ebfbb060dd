"""The terminal: her words, the score, and what she heard."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from voicemaster.listening.decision import Act, Ask, Decision
from voicemaster.narration.bank import Bank
from voicemaster.narration.line import Line
from voicemaster.rules.cards import FACTIONS, Faction
from voicemaster.session.ports import Update
from voicemaster.session.snapshot import Snapshot
from voicemaster.system.errors import printable

COLOURS = {Faction.RED: "red", Faction.BLUE: "bright_blue"}


class Terminal:
    def __init__(self, bank: Bank, scores: bool = True, overheard: bool = True) -> None:
        """Without `scores`, a status bar shows them. Without `overheard`, talk is not written."""
        self._bank, self._scores, self._overheard = bank, scores, overheard
        # Everything is printed as Text, so nothing a player says or types is read as markup.
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._score: object = None

    def show(self, update: Update) -> None:
        decision, snapshot = update.decision, update.snapshot
        self._bank = update.bank or self._bank
        if decision and update.spoken and (self._overheard or isinstance(decision, Act)):
            self._console.print(
                Text(f"  {heard(self._bank, snapshot, decision)}", "dim"), soft_wrap=True
            )
        if update.said:
            self.say(update.said)
        score = (snapshot.turn, snapshot.winner, snapshot.standings)
        settled = snapshot.call is None or snapshot.winner
        if self._scores and update.said and settled and score != self._score:
            self._score = score
            for text, colour in score_lines(self._bank, snapshot):
                self._console.print(Text(f"  {text}", colour or "dim"), soft_wrap=True)

    def say(self, lines: tuple[Line, ...]) -> None:
        speech = Text(" ").join(
            Text(printable(line.text), "bold" if line.essential else "")
            for line in lines
            if line.id != "notice.detail"
        )
        name = Text(self._bank.text("screen.name") + "  ", "yellow")
        if self._console.is_terminal:
            grid = Table.grid()
            grid.add_column(no_wrap=True)
            grid.add_row(name, speech)
            self._console.print(grid)
        else:
            self._console.print(name + speech, soft_wrap=True)
        for line in lines:
            if line.id == "notice.detail":
                self._console.print(Text(f"  {printable(line.text)}", "cyan"), soft_wrap=True)


def heard(bank: Bank, snapshot: Snapshot, decision: Decision) -> str:
    """The words, whom she took to be speaking, and what came of it."""
    if isinstance(decision, Act):
        verdict = ", ".join(map(str, decision.steps))
    else:
        verdict = bank.text(f"screen.{'doubt' if isinstance(decision, Ask) else decision.why}")
    words = bank.text("screen.heard", detail=printable(decision.text[:200] or "…"))
    if decision.speaker:
        who = bank.text("screen.speaker", snapshot.players, nations=decision.speaker)
        words += f" ({printable(who)})"
    return f"{words} → {verdict}"


def score_lines(bank: Bank, snapshot: Snapshot) -> list[tuple[str, str]]:
    """Each with its colour."""
    turn, sender, responder = snapshot.turn, snapshot.sender, snapshot.responder
    status = bank.text(
        "screen.status", snapshot.players, turn=turn, sender=sender, responder=responder
    )
    lines = [(bank.text("screen.won", faction=snapshot.winner) if snapshot.winner else status, "")]
    for faction in FACTIONS:
        text = bank.text(
            "screen.standing", faction=faction, **snapshot.standings[faction]._asdict()
        )
        if snapshot.trust:
            text += " · " + bank.text("screen.trust", trust=snapshot.trust[faction])
        lines.append((text, COLOURS[faction]))
    return lines
