"""Saved games in the terminal: the list with its totals, and one game told again."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from voicemaster.conversation.speech import tell
from voicemaster.frontends.terminal import Terminal
from voicemaster.narration.bank import Bank
from voicemaster.narration.narrator import Narrator
from voicemaster.rules.cards import FACTION, FACTIONS, NATIONS, Faction
from voicemaster.rules.moves import Move
from voicemaster.rules.seating import Seating
from voicemaster.rules.state import Victory
from voicemaster.system.errors import printable
from voicemaster.system.streams import warn
from voicemaster.table.records import Record, Rename
from voicemaster.table.shelf import Shelved
from voicemaster.table.table import Table, replay_all, set_up

# What the table said to bring a record about. She tells of the others in her own words.
_SAID = {"undo": "undo", "redeal": "redeal", "concede": "concede", "take_back": "exposed"}
_UNWRAPPED = 1000  # columns, so that a pipe gets each game on one line


def list_games(bank: Bank, games: list[Shelved]) -> None:
    if not games:
        print(bank.text("screen.no_games"))
        return
    rows = ((number, *_row(bank, game)) for number, game in enumerate(games, 1))
    _print(bank.text("screen.columns").split(","), rows)
    tables = (game.journal.table for game in games)
    finished = [table for table in tables if table and table.position.game.state.winner]
    by_name = list(_totals_by_name(finished))
    if by_name or len(finished) > 1:  # one game is its own total
        print()
        heads = [bank.text(f"screen.{victory}") for victory in Victory]
        heads = [*bank.text("screen.by_faction").split(","), *heads]
        _print(heads, (_faction_total(bank, faction, finished) for faction in FACTIONS))
    if by_name:
        print()
        _print(bank.text("screen.by_name").split(","), by_name)
    for number, game in enumerate(games, 1):
        if game.damage:
            warn(f"game {number}, {game.damage.problem} The totals count only what can be read.")


def replay_game(bank: Bank, game: Shelved) -> None:
    (table, records, _), damage = game.journal, game.damage
    if table is None:
        assert damage
        raise damage.problem
    # Any game can be taken up again, so one that rivals ever shared never shows a hand.
    seatings = [now.seating for now, _ in replay_all(table.setup, records)]
    rivals = any(seating.secret for seating in (set_up(table.setup).seating, *seatings))
    terminal, narrator = Terminal(bank), Narrator(bank)
    for record, (now, events) in zip(
        records, replay_all(table.setup, records, discreet=rivals), strict=True
    ):
        narrator.names = now.scene.names
        if said := _said(record, now):
            print(f"> {printable(bank.nouns.meaning(said))}")
        if not isinstance(record, Rename):
            terminal.say(tuple(tell(narrator, now, events)))
    if damage:
        warn(damage.problem)


def _said(record: Record, after: Table) -> str | None:
    if record.kind != "answer":
        return _SAID.get(record.kind)
    move = after.public_move(after.steps[-1])
    return move if isinstance(move, Move) else None


def _row(bank: Bank, game: Shelved) -> tuple[object, ...]:
    if (table := game.journal.table) is None:
        return game.path.name, "", "", bank.text("screen.damaged")
    state, players = table.position.game.state, _seating(bank, table.seating)
    names = dict.fromkeys(filter(None, map(table.scene.names.get, NATIONS)))
    if names:
        players = f"{bank.nouns.comma.join(names)} · {players}"
    result = bank.text("screen.cut_short" if game.damage else "screen.unfinished")
    if state.winner:
        won = bank.text("screen.won", faction=state.winner)
        result = f"{won} ({bank.text(f'screen.{state.victory}')})"
    return table.setup.started[:16].replace("T", " "), players, state.turn, result


def _seating(bank: Bank, seating: Seating) -> str:
    for faction in FACTIONS:
        if seating == Seating.against(faction):
            return bank.text("screen.against", faction=faction)
    if not seating.computer:
        return bank.text("screen.no_cards" if seating.dealt else "screen.four_players")
    chairs = [str(bank.nouns.nations[one]["name"]) for one in NATIONS if one in seating.computer]
    return bank.text("screen.chairs", detail=bank.nouns.comma.join(chairs))


def _faction_total(bank: Bank, faction: Faction, finished: list[Table]) -> tuple[object, ...]:
    states = (table.position.game.state for table in finished)
    wins = Counter(state.victory for state in states if state.winner is faction)
    name = bank.nouns.factions[faction]["name"]
    return name, wins.total(), *(wins[victory] for victory in Victory)


def _totals_by_name(finished: list[Table]) -> Iterator[tuple[str, int, int]]:
    """Won and played, by who sat there at the end. Two chairs count once, and case is ignored."""
    spelling: dict[str, str] = {}
    won, played = Counter[str](), Counter[str]()
    for table in finished:
        names, winner = table.scene.names, table.position.game.state.winner
        spelling |= {name.casefold(): name for name in names.values()}
        played.update({name.casefold() for name in names.values()})
        won.update({name.casefold() for one, name in names.items() if FACTION[one] is winner})
    for key in sorted(played, key=lambda one: (-won[one], played[one], one)):
        yield spelling[key], won[key], played[key]


def _print(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    grid = Grid(*heads, box=None)
    for row in rows:
        grid.add_row(*(Text(printable(str(cell))) for cell in row))
    width = None if sys.stdout.isatty() else _UNWRAPPED
    Console(markup=False, emoji=False, width=width).print(grid)
