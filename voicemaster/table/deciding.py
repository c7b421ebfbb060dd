"""Turns an answer into a record. Every choice and shuffle is made here, once."""

from random import Random

from voicemaster.config import Config
from voicemaster.genevieve.game import Act
from voicemaster.players import dealer
from voicemaster.players.dealer import Position, View
from voicemaster.players.roster import STRATEGIES
from voicemaster.players.strategy import choose, obey
from voicemaster.rules.cards import FACTION, Card, Faction
from voicemaster.rules.events import Revealed
from voicemaster.rules.moves import CALLS, CARD_OF, Move, Prompt
from voicemaster.table.records import Acts, Computer, Setup, Undo
from voicemaster.table.table import Table


def new_setup(config: Config, started: str, computer: Faction | None, seed: int) -> Setup:
    rival = None
    if computer:
        stack = dealer.shuffled(config.rules.as_rules().stack, Random(seed))
        rival = Computer(
            faction=computer, strength=config.computer.strength, seed=seed, stack=stack
        )
    interventions = config.genevieve.interventions
    return Setup(started=started, rules=config.rules, interventions=interventions, computer=rival)


def after_deal(table: Table) -> Acts:
    return Acts.of("deal", _follow(table, table.position))


def answer(table: Table, move: Move) -> Acts:
    position, _ = dealer.play(table.position, move)
    return Acts.of("answer", [move, *_follow(table, position)])


def contradicts_count(table: Table, move: Move) -> bool:
    """Whether the move shows a card that, by her count, is not in that hand."""
    game, cards = table.position
    owner = game.shown_by(move)
    return bool(owner and not cards and not game.state.hands[owner].may_hold(CARD_OF[move]))


def steps_to_call(table: Table) -> int:
    """How many steps lead back to this turn's call, or to the last if this turn is untouched.

    With only an order of hers answered so far, they lead back to that order.
    """
    turn, this_turn = table.position.game.state.turn, 0
    for steps, step in enumerate(reversed(table.steps), 1):
        if step.before.game.state.turn == turn:
            this_turn = steps
        elif this_turn:
            return this_turn
        prompt = step.before.prompt
        if prompt is Prompt.SEND or (step.move in CALLS and prompt is not Prompt.DENOUNCE):
            return steps
    return len(table.steps)


def undo(table: Table, steps: int) -> Undo:
    computer, before = table.setup.computer, table.steps[-steps].before
    if computer is None or before.cards is None:
        return Undo(kind="undo", steps=steps)
    rng, sender = _rng(table, computer), before.game.state.sender
    stack = dealer.shuffled(before.cards.stack, rng) if table.needs_shuffle(steps) else None
    seen = any(isinstance(event, Revealed) for event in table.events_of(steps))
    transit = None
    if seen and before.cards.transit and FACTION[sender] is computer.faction:
        hand = before.cards.hands[sender]
        if before.game.state.claim:  # a Counter Spy would have been shown, not claimed
            hand = tuple(card for card in hand if card is not Card.COUNTER_SPY)
        at_send = before.game.state._replace(prompt=Prompt.CALL, call=None, claim=None)
        view = View(before.game._replace(state=at_send), Prompt.SEND, sender, hand, None)
        transit = CARD_OF[choose(STRATEGIES[computer.strength], "own", view, rng)]
    return Undo(kind="undo", steps=steps, stack=stack, transit=transit)


def _follow(table: Table, position: Position) -> list[Act]:
    """All that happens before the players must speak again."""
    computer = table.setup.computer
    rng = _rng(table, computer) if computer else None
    acts: list[Act] = []
    while not position.game.state.winner:
        act = dealer.automatic(position)
        if act is None and computer and rng:
            act = _unasked(position, computer, rng)
        if act is None:
            break
        acts.append(act)
        position, _ = dealer.play(position, act)
    return acts


def _unasked(position: Position, computer: Computer, rng: Random) -> Move | None:
    view, mind = position.view(), position.game.mind
    if mind and mind.penalty:
        return obey(view)  # she holds the cards, so a penalty cannot be refused
    if FACTION[view.nation] is computer.faction:
        return choose(STRATEGIES[computer.strength], "own", view, rng)
    return None


def _rng(table: Table, computer: Computer) -> Random:
    # Undos count as records, so a choice made again is a fresh one, and still repeatable.
    return Random(f"{computer.seed}:{table.records}")
