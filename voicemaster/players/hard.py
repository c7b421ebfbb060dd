"""The computer at its strongest. It plays each turn's equilibrium, so no habit of its own shows."""

from voicemaster.genevieve import odds
from voicemaster.genevieve.advice import as_called
from voicemaster.genevieve.encoding import CAUGHT, FOOLED
from voicemaster.genevieve.game import play
from voicemaster.genevieve.mind import SchemeKind
from voicemaster.genevieve.stakes import turn_game
from voicemaster.players.dealer import View
from voicemaster.players.strategy import Mix, options
from voicemaster.rules.cards import CLAIMABLE, FACTION
from voicemaster.rules.moves import NAME, Move

_TRIFLE = 1e-6


def send(view: View) -> Mix:
    mix = {NAME[card]: 0.0 for card in view.hand}
    for ranking, chance in turn_game(as_called(view.game)).rankings.items():
        mix[NAME[next(card for card in ranking if card in view.hand)]] += chance
    return mix


def call(view: View) -> Mix:
    return turn_game(view.game).calls


def claim(view: View) -> Mix:
    """The truth half of the time, and lies shared out so that no claim makes a verdict easier.

    Each card weighs its odds times what hangs on the verdict. If any two cards pose as each other
    with equal weight, then behind every claim the truth weighs as much as the lies.
    """
    assert view.sent is not None
    turn, possible = turn_game(as_called(view.game)), odds.counted(view.game.state)
    weights = {}
    for card in CLAIMABLE:
        at_stake = max(turn.outcomes[card][FOOLED] - turn.outcomes[card][CAUGHT], 0)
        weights[card] = turn.cards[card] * at_stake + _TRIFLE * (card in possible)
    # A card that outweighs both others cannot be hidden, and they all pose as it.
    weights = {card: min(one, sum(weights.values()) - one) for card, one in weights.items()}
    spare = weights[view.sent] - sum(weights.values()) / 2
    lies = {
        NAME[card]: max(spare + one, 0) for card, one in weights.items() if card is not view.sent
    }
    return {NAME[view.sent]: sum(lies.values()) or 1} | lies


def verdict(view: View) -> Mix:
    state = view.game.state
    assert state.claim is not None
    possible = odds.counted(state).keys() & CLAIMABLE
    if state.claim not in possible or len(possible) == 1:
        return {Move.TRUTH if state.claim in possible else Move.LIE: 1}
    believes = turn_game(as_called(view.game)).believes(state.claim)
    return {Move.TRUTH: believes, Move.LIE: 1 - believes}


def order(view: View) -> Move:
    """By the value of the turn that follows. It may refuse a request, but never a penalty."""
    mind = view.game.mind
    assert mind is not None
    assert mind.wants is not None

    def worth(answer: Move) -> float:
        after, _ = play(view.game, answer)
        value = turn_game(after).value
        return value if FACTION[after.state.sender] is FACTION[view.nation] else 1 - value

    answers = options(view) if mind.wants.kind is SchemeKind.RETURN else [Move.DONE]
    return max(answers if mind.penalty else [*answers, Move.REFUSE], key=worth)
