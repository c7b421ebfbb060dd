"""A game together with its true cards, when the program holds them."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from voicemaster.genevieve import game as games
from voicemaster.genevieve import schemes
from voicemaster.genevieve.game import Act, Game
from voicemaster.genevieve.mind import Exposed, Mind, SchemeKind
from voicemaster.rules import counting, turn
from voicemaster.rules.cards import DEAL, Card, Nation, in_order, without
from voicemaster.rules.events import Dealt, Drew, Event, Handed, Place, Sent
from voicemaster.rules.moves import CARD_OF, NAME, NAMINGS, IllegalMove, Move, Prompt, Refusal
from voicemaster.rules.state import Hand, Rules


class Cards(NamedTuple):
    hands: Mapping[Nation, tuple[Card, ...]]
    stack: tuple[Card, ...]
    transit: Card | None = None  # still counted in the sender's hand


class View(NamedTuple):
    """All that a player may choose from: what is public, and that nation's own cards."""

    game: Game
    prompt: Prompt
    nation: Nation
    hand: tuple[Card, ...]
    sent: Card | None


class Position(NamedTuple):
    game: Game
    cards: Cards | None  # None when they are on a real table

    @property
    def prompt(self) -> Prompt:
        order, prompt = self.game.order, self.game.state.prompt
        if order and order.kind is not SchemeKind.LAY:
            return Prompt.ORDER
        if self.cards and self.cards.transit is None and prompt is Prompt.CALL:
            return Prompt.SEND
        return Prompt.ORDER if order else prompt

    @property
    def actor(self) -> Nation:
        """Who must answer the prompt."""
        order, state = self.game.order, self.game.state
        if order and order.nation:
            return order.nation
        sending = self.prompt in (Prompt.SEND, Prompt.CLAIM, Prompt.REVEAL)
        return state.sender if sending else state.responder

    @property
    def answers(self) -> tuple[Move, ...]:
        if self.prompt is Prompt.SEND:
            return NAMINGS
        if self.cards and self.prompt is Prompt.VERDICT:
            return Move.TRUTH, Move.LIE  # the claim is not the responder's to change
        return self.game.answers

    def refusal(self, move: Move) -> Refusal | None:
        if self.cards and move in NAMINGS:
            held = CARD_OF[move] in self.cards.hands[self.actor]
            if self.prompt in (Prompt.SEND, Prompt.ORDER) and not held:
                return Refusal.NOT_IN_HAND
            spying = self.cards.transit is Card.COUNTER_SPY
            if self.prompt is Prompt.CLAIM and move is Move.COUNTER_SPY and not spying:
                return Refusal.FALSE_COUNTER_SPY
        return turn.refusal(self.game.state, move)

    def view(self) -> View:
        assert self.cards is not None
        actor = self.actor
        sent = self.cards.transit if actor is self.game.state.sender else None
        return View(self.game, self.prompt, actor, self.cards.hands[actor], sent)


def shuffled(cards: tuple[Card, ...], rng: Random) -> tuple[Card, ...]:
    return tuple(rng.sample(in_order(cards), len(cards)))


def deal(rules: Rules, interventions: bool, stack: tuple[Card, ...] | None) -> Position:
    """With a `stack`, the program holds the cards."""
    game = Game(turn.deal(rules), Mind() if interventions else None)
    return Position(game, None if stack is None else Cards(DEAL, stack))


def automatic(position: Position) -> Act | None:
    """What happens next with no player's choice in it: her schemes, and the dealer's chores."""
    game, cards = position
    if duty := games.duty(game):
        return schemes.decide(game, duty)
    if cards is None or cards.transit is None:
        return None
    prompt = position.prompt
    if prompt is Prompt.REVEAL or (prompt is Prompt.CLAIM and cards.transit is Card.COUNTER_SPY):
        return NAME[cards.transit]
    return Move.DONE if prompt is Prompt.ORDER else None


def play(position: Position, act: Act) -> tuple[Position, list[Event]]:
    game, cards = position
    if cards is None:
        game, events = games.play(game, act)
        return Position(game, None), events
    if isinstance(act, Move):
        if act not in position.answers or position.refusal(act):
            raise IllegalMove(f"{act} at {position.prompt}")
        if position.prompt is Prompt.SEND:
            card = CARD_OF[act]
            return Position(game, cards._replace(transit=card)), [Sent(game.state.sender, card)]
    order = game.order
    game, events = games.play(game, act)
    if order and order.nation and order.kind is SchemeKind.SHOW and act is Move.DONE:
        hand = cards.hands[order.nation]
        events.insert(0, Exposed(order.nation, hand))
        game = game._replace(state=counting.with_hand(game.state, order.nation, Hand(hand)))
    told: list[Event] = []
    for event in events:
        told.append(event)
        if isinstance(event, Handed):
            cards = _hand_over(cards, event)
        elif isinstance(event, Drew):
            told.append(Dealt(event.nation, cards.stack[0]))
            cards = _receive(cards, event.nation, cards.stack[0])._replace(stack=cards.stack[1:])
    return Position(game, cards), told


def _hand_over(cards: Cards, event: Handed) -> Cards:
    hands = {**cards.hands, event.giver: without(cards.hands[event.giver], event.card)}
    if event.place is Place.STACK:
        return Cards(hands, (*cards.stack, event.card))
    cards = Cards(hands, cards.stack)
    return (
        _receive(cards, event.taker, event.card)
        if event.place is Place.HAND and event.taker
        else cards
    )


def _receive(cards: Cards, nation: Nation, card: Card) -> Cards:
    return cards._replace(hands={**cards.hands, nation: in_order((*cards.hands[nation], card))})
