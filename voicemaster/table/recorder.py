"""Turns what the table asks for into a record. Every choice and shuffle is made here, once."""

from collections.abc import Mapping
from random import Random

from voicemaster.genevieve import game as games
from voicemaster.genevieve.game import Act
from voicemaster.genevieve.mind import SchemeKind
from voicemaster.language.meanings import Fix
from voicemaster.players import dealer
from voicemaster.players.dealer import Position, View
from voicemaster.players.roster import STRATEGIES
from voicemaster.players.strategy import choose, obey
from voicemaster.rules import repairs
from voicemaster.rules.cards import NATIONS, Card, Faction, Nation
from voicemaster.rules.events import Called, Revealed
from voicemaster.rules.moves import CALLS, CARD_OF, NAME, Move, Prompt
from voicemaster.rules.repairs import Repair
from voicemaster.rules.repairs import Unmended as Unmended
from voicemaster.rules.seating import Seating
from voicemaster.settings.config import Config
from voicemaster.table.records import (
    Acts,
    Concede,
    Dealer,
    Mend,
    Rename,
    Reseat,
    Resettle,
    Setup,
    TakeBack,
    Undo,
    stored,
)
from voicemaster.table.table import Table, replay


def new_setup(
    config: Config, started: str, seating: Seating, seed: int, names: Mapping[Nation, str]
) -> Setup:
    dealt = None
    if seating.dealt:
        dealt = Dealer(
            seed=seed,
            stack=dealer.shuffled(config.rules.as_rules().stack, Random(seed)),
            computer=tuple(nation for nation in NATIONS if nation in seating.computer),
            strength=config.computer.strength,
        )
    return Setup(
        started=started,
        rules=config.rules,
        interventions=config.genevieve.interventions,
        dealer=dealt,
        names=dict(names),
    )


def at_deal(table: Table) -> Acts:
    """Where hands are private, the computer's first move waits for `after_deal`."""
    waits = table.seating.secret and table.position.actor in table.seating.computer
    return Acts(kind="deal", acts=()) if waits else after_deal(table)


def after_deal(table: Table) -> Acts:
    return Acts(kind="deal", acts=stored(_follow(table, table.position)))


def answer(table: Table, move: Move) -> Acts:
    position, _ = dealer.play(table.position, move)
    moves = [move]
    if position.prompt is Prompt.REVEAL and (card := table.shown_early):
        moves.append(NAME[card])
        position, _ = dealer.play(position, NAME[card])
    return Acts(kind="answer", acts=stored([*moves, *_follow(table, position)]))


def contradicts_count(table: Table, move: Move) -> bool:
    """Whether the move shows a card that, by her count, is not in that hand."""
    game, cards = table.position
    owner = game.shown_by(move)
    return bool(owner and not cards and not game.state.hands[owner].may_hold(CARD_OF[move]))


def concede(table: Table, faction: Faction) -> Concede:
    assert not table.position.game.state.winner
    return Concede(kind="concede", faction=faction)


def repair(table: Table, fix: Fix) -> Mend | Unmended:
    assert isinstance(fix.who, Nation | Faction)
    game, asked = table.position.game, Repair(fix.who, fix.what, fix.number)
    if table.seating.dealt:
        return Unmended.DEALT
    if reason := repairs.refusal(game.state, asked):
        return reason
    after, _ = games.repair(game, asked)
    moved_on = game.order and not after.order
    acts = stored(_follow(table, Position(after, None))) if moved_on else ()
    return Mend(kind="repair", who=fix.who, what=fix.what, number=fix.number, acts=acts)


def resettle(table: Table, card: Card) -> Resettle | Unmended:
    if table.seating.dealt:
        return Unmended.DEALT
    if not table.since_shown:
        return Unmended.TOO_LATE
    if card is table.position.game.state.past[-1].card:
        return Unmended.UNCHANGED
    after, _ = replay(table, Resettle(kind="resettle", card=card))
    return Resettle(kind="resettle", card=card, acts=stored(_follow(table, after.position)))


def take_back(table: Table) -> TakeBack | Unmended:
    game = table.position.game
    if table.seating.dealt:
        return Unmended.DEALT
    if game.state.winner:
        return Unmended.OVER
    if game.order and game.order.kind is not SchemeKind.LAY:
        return Unmended.NO_CARD
    return TakeBack(kind="take_back")


def reseat(table: Table, nation: Nation, computer: bool) -> Reseat | Unmended:
    seating = table.seating.passed(nation, computer)
    if seating == table.seating:
        return Unmended.UNCHANGED
    if not seating.dealt:
        return Unmended.REAL_CARDS
    if not seating.people:
        return Unmended.LAST_PERSON
    after = table._replace(seating=seating)
    acts = (
        ()
        if table.awaits_people and after.awaits_people
        else stored(_follow(after, table.position))
    )
    return Reseat(kind="reseat", nation=nation, computer=computer, acts=acts)


def rename(table: Table, names: Mapping[Nation, str]) -> Rename:
    """`names` replaces them all."""
    return Rename(kind="rename", names=dict(names))


def steps_to_call(table: Table) -> int:
    """How many steps lead back to this turn's call, or to the last if this turn is untouched.

    With only an order of hers or a repair so far, they lead back to before that.
    """
    turn, this_turn = table.position.game.state.turn, 0
    for steps, step in enumerate(reversed(table.steps), 1):
        if step.before.game.state.turn == turn:
            this_turn = steps
        elif this_turn:
            return this_turn
        prompt = step.before.prompt
        laid = prompt is Prompt.SEND and isinstance(step.move, Move)
        if laid or (step.move in CALLS and prompt is not Prompt.DENOUNCE):
            return steps
    return len(table.steps)


def undo(table: Table, steps: int) -> Undo:
    """When she deals, it may take back more steps than were asked for."""
    if not table.seating.dealt:
        return Undo(kind="undo", steps=steps)
    while steps < len(table.steps) and _falls_to_computer(table, steps):
        steps += 1
    lifted = table.seating.secret and _gave_card_away(table, steps)
    if lifted:
        steps = _steps_to_laying(table, steps)
    cards, rng = table.steps[-steps].before.cards, _rng(table)
    assert cards is not None
    stack = dealer.shuffled(cards.stack, rng) if table.needs_shuffle(steps) else None
    transit = None if lifted else _new_transit(table, steps, rng)
    record = Undo(kind="undo", steps=steps, stack=stack, transit=transit, lifted=lifted)
    undone, _ = replay(table, record)
    return record.model_copy(update={"acts": stored(_follow(table, undone.position))})


def _falls_to_computer(table: Table, steps: int) -> bool:
    """Whether that answer was given by someone whose chair has since passed to the computer."""
    before, move, _ = table.steps[-steps]
    return isinstance(move, Move) and before.actor in table.seating.computer


def _gave_card_away(table: Table, steps: int) -> bool:
    """Whether these steps told the responder about a card that they would leave in Transit.

    A capture does: she shows a Counter Spy at once, so any other card is known not to be one.
    """
    cards = table.steps[-steps].before.cards
    return bool(cards and cards.transit) and any(
        isinstance(event, Revealed) or (isinstance(event, Called) and event.call is Move.CAPTURE)
        for event in table.events_of(steps)
    )


def _steps_to_laying(table: Table, steps: int) -> int:
    """Further back, to the first answer since the card then in Transit was to be laid."""
    turn = table.steps[-steps].before.game.state.turn
    for before, _, _ in reversed(table.steps[:-steps]):
        if before.game.state.turn != turn:
            break
        if before.prompt is Prompt.SEND:
            return steps + 1
        if not (before.cards and before.cards.transit):
            break
        steps += 1
    return steps


def _new_transit(table: Table, steps: int, rng: Random) -> Card | None:
    """The computer chooses again if these steps showed its card."""
    game, cards = table.steps[-steps].before
    sender = game.state.sender
    seen = any(isinstance(event, Revealed) for event in table.events_of(steps))
    if not (seen and cards and cards.transit and sender in table.seating.computer):
        return None
    hand = cards.hands[sender]
    if game.state.call is Move.CAPTURE:  # a Counter Spy would have been shown by now
        hand = tuple(card for card in hand if card is not Card.COUNTER_SPY)
    at_send = game.state._replace(prompt=Prompt.CALL, call=None, claim=None)
    view = View(game._replace(state=at_send), Prompt.SEND, sender, hand, None)
    return CARD_OF[_computer_move(table, view, rng)]


def _follow(table: Table, position: Position) -> list[Act]:
    """All that happens before a person must speak again."""
    rng = _rng(table)
    acts: list[Act] = []
    while not position.game.state.winner:
        act = dealer.automatic(position) or _unasked(table, position, rng)
        if act is None:
            break
        acts.append(act)
        position, _ = dealer.play(position, act)
    return acts


def _unasked(table: Table, position: Position, rng: Random) -> Move | None:
    if not table.seating.dealt:
        return None
    view, mind = position.view(), position.game.mind
    if view.nation in table.seating.computer:
        return _computer_move(table, view, rng)
    if mind and mind.wants and mind.penalty:
        # She holds the cards, so she takes her penalty. But her pick would tell rivals of the rest.
        picks = not table.seating.secret or mind.wants.kind is SchemeKind.SHOW
        return obey(view) if picks else None
    return None


def _computer_move(table: Table, view: View, rng: Random) -> Move:
    assert table.setup.dealer is not None
    return choose(STRATEGIES[table.setup.dealer.strength], "own", view, rng)


def _rng(table: Table) -> Random:
    # Undos count as records, so a choice made again is a fresh one, and still repeatable.
    return Random(f"{table.setup.dealer.seed if table.setup.dealer else 0}:{table.records}")
