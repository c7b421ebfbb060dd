"""A game with its history. `replay` is the only way that it changes, live or from disk.

The position and the steps hold every true card. What may be told comes from `scene` and from the
events that `replay` returns, and neither holds a card that the whole table may not hear.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import dropwhile
from typing import NamedTuple, assert_never

from voicemaster.genevieve import game as games
from voicemaster.genevieve.game import Game
from voicemaster.genevieve.mind import Schemed
from voicemaster.narration.scene import Scene
from voicemaster.narration.table_events import Deed, Redealt, Reseated, Undone
from voicemaster.players import dealer
from voicemaster.players.dealer import Position
from voicemaster.rules import repairs, resettling
from voicemaster.rules.cards import Card, Nation, in_order
from voicemaster.rules.counting import forget_stack
from voicemaster.rules.events import (
    Called,
    Conceded,
    Dealt,
    Drew,
    Event,
    Handed,
    Place,
    Resettled,
    Revealed,
    Sent,
    TakenBack,
)
from voicemaster.rules.moves import IllegalMove, Move, Prompt
from voicemaster.rules.repairs import Repair
from voicemaster.rules.seating import Seating
from voicemaster.table.records import (
    Acts,
    Concede,
    Mend,
    Record,
    Redeal,
    Rename,
    Reseat,
    Resettle,
    Setup,
    StoredActs,
    TakeBack,
    Undo,
    played,
)


class Step(NamedTuple):
    """What one undo takes back."""

    before: Position
    move: Move | Deed
    events: tuple[Event, ...]

    @property
    def sequel(self) -> tuple[Event, ...]:
        """Its events, less those that settle a turn."""
        if not any(isinstance(event, Revealed | Resettled) for event in self.events):
            return self.events
        return tuple(dropwhile(lambda event: not isinstance(event, Schemed), self.events))


class Table(NamedTuple):
    setup: Setup
    position: Position
    seating: Seating
    names: Mapping[Nation, str]
    steps: tuple[Step, ...] = ()
    shuffled: int = 0  # this many steps are older than the last shuffle of the Stack
    records: int = 0
    opening: tuple[Event, ...] = ()  # what followed from the deal
    discreet: bool = False  # no hand is told, whoever sits where

    @property
    def under_way(self) -> bool:
        return bool(self.steps) and not self.won

    @property
    def awaits_people(self) -> bool:
        """The first move is the computer's, and it has been held back for people to sit down."""
        return not self.steps and self.position.actor in self.seating.computer

    @property
    def open_hands(self) -> tuple[Nation, ...]:
        """Those that she may name aloud: the people's, if she holds them and they are allies."""
        told = self.seating.dealt and not (self.seating.secret or self.discreet)
        return self.seating.people if told else ()

    @property
    def scene(self) -> Scene:
        game, cards = self.position
        hands = {nation: cards.hands[nation] for nation in self.open_hands} if cards else {}
        names = {one: name for one, name in self.names.items() if one in self.seating.people}
        last = tuple(self.public(self.events_of(1)))
        return Scene(game, self.position.prompt, self.seating, hands, names, last)

    @property
    def last_draw(self) -> Nation | None:
        events = reversed(self.events_of(len(self.steps)))
        return next((event.nation for event in events if isinstance(event, Drew)), None)

    @property
    def since_shown(self) -> tuple[Step, ...]:
        """The step that showed the last turn's card and those after it, until the next call."""
        for at in reversed(range(len(self.steps))):
            kinds = {type(event) for event in self.steps[at].events}
            if self.seating.dealt or kinds & {Called, Conceded}:
                break
            if Revealed in kinds:
                return self.steps[at:] if self.position.game.state.call is None or self.won else ()
        return ()

    @property
    def won(self) -> bool:
        return self.position.game.state.winner is not None

    @property
    def shown_early(self) -> Card | None:
        """This turn's card, if a correction has named it before its claim or its verdict."""
        for event in reversed(self.events_of(len(self.steps))):
            if isinstance(event, Resettled):
                return event.card if event.played.turn == self.position.game.state.turn else None
            if isinstance(event, Called | TakenBack):
                break
        return None

    def public(self, events: Iterable[Event]) -> list[Event]:
        """The same events, with every card that is not to be told turned face down."""
        return [
            replace(event, card=None)
            if isinstance(event, Sent | Dealt) and event.nation not in self.open_hands
            else event
            for event in events
        ]

    def public_move(self, step: Step) -> Move | Deed:
        face_down = step.before.prompt is Prompt.SEND and step.before.actor not in self.open_hands
        return Deed.LAY if face_down and isinstance(step.move, Move) else step.move

    def events_of(self, steps: int) -> list[Event]:
        """All that the last few steps did, in order."""
        return [event for step in self.steps[-steps:] for event in step.events]

    def needs_shuffle(self, steps: int) -> bool:
        """Whether taking these steps back leaves the Stack in an order that she does not know."""
        drew = any(isinstance(event, Drew) for event in self.events_of(steps))
        return drew or len(self.steps) - steps < self.shuffled


Replayed = tuple[Table, list[Event]]


def set_up(setup: Setup) -> Table:
    dealt = setup.dealer
    stack = dealt.stack if dealt else None
    position = dealer.deal(setup.rules.as_rules(), setup.interventions, stack)
    seating = Seating(True, frozenset(dealt.computer)) if dealt else Seating()
    return Table(setup, position, seating, setup.names)


def replay(table: Table, record: Record) -> Replayed:
    table, events = _apply(table._replace(records=table.records + 1), record)
    return table, table.public(events)


def replay_all(
    setup: Setup, records: Iterable[Record], discreet: bool = False
) -> Iterator[Replayed]:
    table = set_up(setup)._replace(discreet=discreet)
    for record in records:
        table, events = replay(table, record)
        yield table, events


def _apply(table: Table, record: Record) -> Replayed:
    game = table.position.game
    if table.seating.dealt and isinstance(record, Mend | Resettle | TakeBack):
        raise IllegalMove("a repair of cards that she holds")
    match record:
        case Acts(kind="deal"):
            table, events = _carry_on(table, [], record.acts)
            return table._replace(opening=(*table.opening, *events)), events
        case Acts():
            if not record.acts or not isinstance(move := record.acts[0], Move):
                raise IllegalMove("an answer with no move")
            return _carry_on(*_step(table, move, game, []), record.acts)
        case Concede():
            return _step(table, Deed.CONCEDE, *games.concede(game, record.faction))
        case Mend():
            repaired = games.repair(game, Repair(record.who, record.what, record.number))
            return _carry_on(*_step(table, Deed.REPAIR, *repaired), record.acts)
        case Resettle():
            return _carry_on(*_resettle(table, record.card), record.acts)
        case TakeBack():
            state, events = repairs.take_back(game.state)
            return _step(table, Deed.TAKE_BACK, game._replace(state=state), events)
        case Undo():
            return _carry_on(*_undo(table, record), record.acts)
        case Redeal():
            position = _forget_stack(table.position)
            return table._replace(position=position, shuffled=len(table.steps)), [Redealt()]
        case Reseat():
            table = table._replace(seating=table.seating.passed(record.nation, record.computer))
            if not (table.seating.dealt and table.seating.people):
                raise IllegalMove("a chair that cannot pass")
            return _carry_on(table, [Reseated(record.nation, record.computer)], record.acts)
        case Rename():
            return table._replace(names=record.names), []
    assert_never(record)


def _step(table: Table, move: Move | Deed, game: Game, events: list[Event]) -> Replayed:
    steps = (*table.steps, Step(table.position, move, tuple(events)))
    return table._replace(position=table.position._replace(game=game), steps=steps), events


def _resettle(table: Table, card: Card) -> Replayed:
    if not (steps := table.since_shown):
        raise IllegalMove("a correction with no turn just ended")
    game, since = table.position.game, [one for step in steps for one in step.sequel]
    shuffled = len(table.steps) - len(steps) < table.shuffled
    again = resettling.apply(steps[0].before.game.state, game.state, card, since, shuffled)
    table, events = _step(table, Deed.REPAIR, *games.mended(game, *again))
    put_back = any(
        isinstance(one, Drew) for e in events if isinstance(e, Resettled) for one in e.wrong
    )
    return table._replace(shuffled=len(table.steps)) if put_back else table, events


def _carry_on(table: Table, so_far: list[Event], acts: StoredActs) -> Replayed:
    """Play the acts as part of the last step, so that they are undone with it."""
    position, steps = table.position, table.steps
    events: list[Event] = []
    for act in played(acts):
        position, more = dealer.play(position, act)
        events += more
    if steps:
        steps = (*steps[:-1], steps[-1]._replace(events=(*steps[-1].events, *events)))
    return table._replace(position=position, steps=steps), so_far + events


def _undo(table: Table, record: Undo) -> Replayed:
    if record.steps > len(table.steps):
        raise IllegalMove("an undo past the deal")
    steps = table.steps
    if record.transit:
        # Every earlier step of that turn changes too, or a second undo would bring the card back.
        turn = steps[-record.steps].before.game.state.turn
        steps = tuple(_with_transit(step, turn, record) for step in steps)
    kept, first = steps[: -record.steps], steps[-record.steps]
    position, events = first.before, table.events_of(record.steps)
    shuffle = table.needs_shuffle(record.steps)
    if shuffle:
        position = _forget_stack(position)
    if record.stack is not None and position.cards:
        if in_order(record.stack) != in_order(position.cards.stack):
            raise IllegalMove("a shuffle that changes the Stack")
        position = position._replace(cards=position.cards._replace(stack=record.stack))
    if record.lifted and position.cards:
        position = position._replace(cards=position.cards._replace(transit=None))
    buried = any(isinstance(event, Handed) and event.place is Place.STACK for event in events)
    by_computer = position.game.state.sender in table.seating.computer
    undone = Undone(
        move=table.public_move(first),
        events=tuple(table.public(events)),
        was=table.position.game,
        new_card=bool(record.transit or (record.lifted and by_computer)),
        lay_again=record.lifted and not by_computer,
        whole_turn=record.steps > 1 and position.game.state.prompt is Prompt.CALL,
        search_stack=buried and len(kept) < table.shuffled,
    )
    shuffled = len(kept) if shuffle else table.shuffled
    return table._replace(position=position, steps=kept, shuffled=shuffled), [undone]


def _with_transit(step: Step, turn: int, record: Undo) -> Step:
    game, cards = step.before
    if cards is None or cards.transit is None or game.state.turn != turn:
        return step
    if record.transit not in cards.hands[game.state.sender]:
        raise IllegalMove("a card that the sender does not hold")
    return step._replace(before=Position(game, cards._replace(transit=record.transit)))


def _forget_stack(position: Position) -> Position:
    return position._replace(game=position.game._replace(state=forget_stack(position.game.state)))
