"""The best call or verdict that she can see, and a true reason for it."""

from voicemaster.genevieve import odds
from voicemaster.genevieve.game import Game
from voicemaster.genevieve.mind import Reason, Scheme, SchemeKind
from voicemaster.genevieve.stakes import call_values, verdict_values
from voicemaster.rules.cards import CARDS, CLAIMABLE, FACTION, OBJECTIVES, Card
from voicemaster.rules.moves import CARD_OF, VERDICTS, Move, Prompt
from voicemaster.rules.state import Fate, Played, State

IMITATION = 3  # how much likelier a sender is to copy what has just worked


def advise(game: Game, unasked: bool = False) -> Scheme:
    """At `call` or `verdict`. She stands by advice that she has already given.

    Unasked, she never urges a call that can lose the game when a safe one exists.
    """
    state = game.state
    if game.wants and game.wants.kind is SchemeKind.ADVICE:
        return game.wants
    belief, honest = _first_impression(state, odds.studied(game)), odds.honesty(state)
    if state.prompt is Prompt.VERDICT:
        assert state.claim is not None
        values = verdict_values(state, belief, state.claim, honest)
    else:
        values = call_values(state, belief, honest)
        if winning_card(state):
            values.pop(Move.PASS, None)
        if unasked:
            safe = {call: value for call, value in values.items() if not can_lose(state, call)}
            values = safe or values
    move = max(values, key=values.__getitem__)
    return Scheme(SchemeKind.ADVICE, state.responder, move, _reason(game, move))


def chance(game: Game, move: Move) -> float:
    """That a call or verdict works: it intercepts the card, or a pass lets nothing score."""
    state = game.state
    belief, honest = _first_impression(state, odds.studied(game)), odds.honesty(state)
    if move in CARD_OF:
        return belief.get(CARD_OF[move], 0)
    if move is Move.PASS:
        return 1 - sum(belief.get(card, 0) for card in OBJECTIVES)
    if state.claim is None:
        return (1 - belief.get(Card.COUNTER_SPY, 0)) / 2
    told = {c: belief.get(c, 0) * odds.claim_chance(c, state.claim, honest) for c in CLAIMABLE}
    true = told[state.claim] / (sum(told.values()) or 1)
    return true if move is Move.TRUTH else 1 - true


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


def _opener(state: State) -> Played | None:
    """The rivals' turn that is all she has to go by, until the sender's faction has a record."""
    return state.past[-1] if state.past and not odds.record(state) else None


def _first_impression(state: State, belief: odds.Odds) -> odds.Odds:
    """A faction that has yet to send will copy a card that got through, and shun one that fell."""
    opener = _opener(state)
    if opener is None:
        return belief
    alike = OBJECTIVES if opener.card in OBJECTIVES else (opener.card,)
    pull = {Fate.THROUGH: IMITATION, Fate.INTERCEPTED: 1 / IMITATION}.get(opener.fate, 1)
    return odds.normalised(
        {card: chance * pull if card in alike else chance for card, chance in belief.items()}
    )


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
        opener = _opener(state)
        if opener and opener.fate is Fate.THROUGH and opener.card is card:
            return Reason("copycat", card)
        if opener and opener.fate is Fate.INTERCEPTED and opener.card is not card:
            return Reason("burnt", opener.card)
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
