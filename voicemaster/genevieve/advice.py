"""The best call or verdict that she can see, and a true reason for it."""

from voicemaster.genevieve import odds
from voicemaster.genevieve.game import Game
from voicemaster.genevieve.mind import Kind, Reason, Scheme
from voicemaster.genevieve.stakes import call_values, verdict_values
from voicemaster.rules.cards import CARDS, CLAIMABLE, FACTION, OBJECTIVES, Card
from voicemaster.rules.moves import CARD_OF, Move, Prompt
from voicemaster.rules.state import State


def advise(game: Game) -> Scheme:
    """At `call` or `verdict`. She stands by advice that she has already given."""
    state = game.state
    if game.wants and game.wants.kind is Kind.ADVICE:
        return game.wants
    belief, honest = odds.studied(game), odds.honesty(state)
    if state.prompt is Prompt.VERDICT:
        assert state.claim is not None
        values = verdict_values(state, belief, state.claim, honest)
    else:
        values = call_values(state, belief, honest)
        if winning_card(state):
            values.pop(Move.PASS, None)
    move = max(values, key=values.__getitem__)
    return Scheme(Kind.ADVICE, state.responder, move, _reason(game, move))


def winning_card(state: State) -> Card | None:
    """A card that the sender may hold, and that would win the game by getting through."""
    standing, hand = state.standings[FACTION[state.sender]], state.hands[state.sender]
    close = (card for card in OBJECTIVES if standing.obtained(card) + 1 >= state.rules.target(card))
    return next((card for card in close if hand.may_hold(card)), None)


def _reason(game: Game, move: Move) -> Reason:
    state = game.state
    hand, ours = state.hands[state.sender], state.standings[FACTION[state.responder]]
    threat = winning_card(state)
    if state.claim is not None:
        return _verdict_reason(state, state.claim, move)
    if move is Move.PASS:
        if not any(hand.may_hold(card) for card in OBJECTIVES):
            return Reason("harmless")
        if ours.reputation < state.rules.max_reputation:
            return Reason("mend_reputation", number=ours.reputation)
        return Reason("uncertain", number=sum(hand.may_hold(card) for card in CARDS))
    if move is Move.CAPTURE:
        if threat:
            return Reason("threat", threat)
        if ours.reputation == 1:
            return Reason("last_reputation")
        return Reason("no_risk" if hand.may_hold(Card.COUNTER_SPY) else "no_counter_spy")
    card = CARD_OF[move]
    past = odds.record(state)
    sent = sum(played.card is card for played in past)
    if 2 * hand.known.count(card) < hand.size:
        if game.wants and game.wants.what == card:
            return Reason("mission", card)
        if threat is card:
            return Reason("threat", card)
        if sent > 1:
            return Reason("habit", card, sent, len(past))
    return _count(state, card)


def _verdict_reason(state: State, claim: Card, verdict: Move) -> Reason:
    hand = state.hands[state.sender]
    others = [card for card in CLAIMABLE if card is not claim and hand.may_hold(card)]
    lies = [played.lied for played in odds.record(state) if played.claim]
    if verdict is Move.TRUTH:
        if not others:
            return Reason("nothing_else", claim)
        if 2 * sum(lies) < len(lies):
            return Reason("honest", None, len(lies) - sum(lies), len(lies))
        return _count(state, claim)
    if not hand.may_hold(claim):
        return Reason("not_held", claim)
    if 2 * sum(lies) > len(lies):
        return Reason("liar", None, sum(lies), len(lies))
    return _count(state, max(others or [claim], key=hand.known.count))


def _count(state: State, card: Card) -> Reason:
    hand = state.hands[state.sender]
    if card not in hand.known:
        return Reason("unseen", card, hand.unseen)
    if hand.known.count(card) == hand.size:
        return Reason("nothing_else", card)
    return Reason("at_least" if hand.unseen else "holds", card, hand.known.count(card), hand.size)
