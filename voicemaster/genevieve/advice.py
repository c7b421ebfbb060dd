"""The best call or verdict that she can see, a true reason for it, and its odds."""

from voicemaster.genevieve import odds
from voicemaster.genevieve.game import Game
from voicemaster.genevieve.mind import Reason, Scheme, SchemeKind
from voicemaster.genevieve.stakes import call_values, claimed, verdict_values
from voicemaster.rules.cards import CARDS, CLAIMABLE, FACTION, OBJECTIVES, Card
from voicemaster.rules.moves import CARD_OF, VERDICTS, Move, Prompt
from voicemaster.rules.state import State

TOSS_UP = 0.01  # the most that the runner-up may trail by, as a chance of winning
LIKELY = 0.7  # advice that works this often is no toss-up, however little is at stake


def advise(game: Game, unasked: bool = False) -> Scheme:
    """At `call` or `verdict`. She stands by advice that she has already given.

    Unasked, she never urges a call that can lose the game when a safe one exists.
    """
    state = game.state
    if game.wants and game.wants.kind is SchemeKind.ADVICE:
        return game.wants
    at_call = as_called(game) if state.claim else game
    belief = odds.studied(at_call)
    claims = odds.claims(state.hands[state.sender], odds.honesty(state))
    if state.claim:
        values = verdict_values(at_call, belief, claims, state.claim)
        values = {one: worth for one, worth in values.items() if chance(game, one)} or values
    else:
        values = call_values(game, belief, claims)
        values = {call: one for call, one in values.items() if CARD_OF.get(call) in (None, *belief)}
        if winning_card(state):
            values.pop(Move.PASS, None)
        if unasked:
            safe = {call: value for call, value in values.items() if not can_lose(state, call)}
            values = safe or values
        if len(belief) == 1:  # in a game as good as won, the values may not tell calls apart
            values = {call: one for call, one in values.items() if call in CARD_OF} or values
    # Rounded, so that a tie falls the same way on every processor.
    move, *others = sorted(values, key=lambda one: -round(values[one], 4))
    close = others and values[move] - values[others[0]] < TOSS_UP and chance(game, move) < LIKELY
    reason = Reason("toss_up") if close else _reason(game, move)
    return Scheme(SchemeKind.ADVICE, state.responder, move, reason)


def as_called(game: Game) -> Game:
    """The game at the moment of this turn's call, with any advice that she owes it given.

    Every choice of a turn comes from the solution of that one game.
    """
    state, mind = game
    side = FACTION[state.responder]
    if state.call is Move.CAPTURE:
        refunded = state.standings[side]._replace(capture=state.standings[side].capture + 1)
        standings = {**state.standings, side: refunded}
        state = state._replace(standings=standings, prompt=Prompt.CALL, call=None, claim=None)
    if not mind or (state.turn, Scheme(SchemeKind.LAY, state.sender)) not in mind.courted[-1:]:
        return Game(state, mind)
    if not (mind.wants or mind.card_down):
        if not mind.heeds or mind.heeds[-1][:2] != (side, SchemeKind.ADVICE):
            return Game(state, mind)  # the call came before her advice
        *heeds, heed = mind.heeds
        trust = {**mind.trust, side: mind.trust[side] - (1 if heed.followed else -1)}
        mind = mind._replace(trust=trust, heeds=tuple(heeds))
    return Game(state, mind._replace(wants=advise(Game(state, mind), unasked=True)))


def chance(game: Game, move: Move) -> float:
    """That a call or verdict works: it intercepts the card, or a pass lets nothing score."""
    state = game.state
    belief = odds.studied(as_called(game) if state.claim else game)
    if move in CARD_OF:
        return belief.get(CARD_OF[move], 0)
    if move is Move.PASS:
        return 1 - sum(belief.get(card, 0) for card in OBJECTIVES)
    claims = odds.claims(state.hands[state.sender], odds.honesty(state))
    if state.claim:
        weights = claimed(belief, claims, state.claim)
        true = weights[state.claim] / (sum(weights.values()) or 1)
        return true if move is Move.TRUTH else 1 - true
    right = 0.0
    for claim in CLAIMABLE:
        weights, values = (
            claimed(belief, claims, claim),
            verdict_values(game, belief, claims, claim),
        )
        believes = values[Move.TRUTH] > values[Move.LIE]
        right += sum(one for card, one in weights.items() if (card is claim) == believes)
    return right


def can_lose(state: State, move: Move) -> bool:
    """Whether, by her count, this call or verdict may lose the responder the game this turn."""
    if move not in CARD_OF:
        threats = _winning_cards(state)
        if move in VERDICTS:  # it lets through the cards about which it is wrong
            return any((card is state.claim) == (move is Move.LIE) for card in threats)
        return bool(threats)
    hand, ours = state.hands[state.sender], state.standings[FACTION[state.responder]]
    may_miss = any(hand.may_hold(card) for card in CARDS if card is not CARD_OF[move])
    return may_miss and ours.reputation == 1


def winning_card(state: State) -> Card | None:
    """A card that the sender may hold, and that would win the game by getting through."""
    return next(iter(_winning_cards(state)), None)


def _winning_cards(state: State) -> list[Card]:
    standing, hand = state.standings[FACTION[state.sender]], state.hands[state.sender]
    close = (card for card in OBJECTIVES if standing.obtained(card) + 1 >= state.rules.target(card))
    return [card for card in close if hand.may_hold(card)]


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
