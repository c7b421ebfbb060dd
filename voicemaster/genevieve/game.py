"""The rules with Geneviève in them: what her schemes and the table's answers do.

Nothing here chooses; schemes.py does. Invariants:
- She never takes a last reputation point or touches an obtained card.
- Trust is at its limit only until the turn or the request is over.
"""

from typing import Literal, NamedTuple

from voicemaster.genevieve.mind import (
    COURTSHIPS,
    ORDERS,
    TRUST_LIMIT,
    Defied,
    Exposed,
    Heed,
    Heeded,
    Mind,
    Scheme,
    Schemed,
    SchemeKind,
    Withdrawn,
)
from voicemaster.rules import counting, repairs, turn
from voicemaster.rules.cards import FACTION, RIVAL, Faction, Nation
from voicemaster.rules.events import Event
from voicemaster.rules.moves import CALLS, CARD_OF, NAMINGS, IllegalMove, Move, Prompt
from voicemaster.rules.repairs import Repair
from voicemaster.rules.state import State

Act = Move | Scheme
Duty = Literal["advise", "expose", "settle", "consider"]

_ORDER_ANSWERS = {
    SchemeKind.LAY: (Move.DONE, *CALLS),
    SchemeKind.DRAW: (Move.DONE, Move.REFUSE),
    SchemeKind.SHOW: (Move.DONE, Move.REFUSE),
    SchemeKind.RETURN: (*NAMINGS, Move.REFUSE),
}


class Game(NamedTuple):
    state: State
    mind: Mind | None  # None when she only narrates

    @property
    def wants(self) -> Scheme | None:
        return self.mind.wants if self.mind else None

    @property
    def order(self) -> Scheme | None:
        wants = self.wants
        return wants if wants and wants.kind in ORDERS else None

    @property
    def answers(self) -> tuple[Move, ...]:
        """The moves that answer the prompt, though the rules may still refuse some."""
        order = self.order
        return _ORDER_ANSWERS[order.kind] if order else turn.ANSWERS[self.state.prompt]

    def shown_by(self, move: Move) -> Nation | None:
        order = self.order
        if order is None:
            return turn.shown_by(self.state, move)
        return order.nation if move in NAMINGS else None


def duty(game: Game) -> Duty | None:
    """What she must decide before the table can go on."""
    state, mind = game
    if mind is None or mind.wants or state.prompt is not Prompt.CALL or state.ultimatum:
        return None
    if mind.card_down:
        return "advise"
    if mind.exposing:
        return "expose"
    if any(abs(trust) == TRUST_LIMIT for trust in mind.trust.values()):
        return "settle"
    return "consider" if mind.considered < state.turn else None


def play(game: Game, act: Act) -> tuple[Game, list[Event]]:
    state, mind = game
    if isinstance(act, Scheme):
        if mind is None or state.prompt is not Prompt.CALL:
            raise IllegalMove(f"{act.kind} at {state.prompt}")
        events: list[Event] = []
        return _carry_out(state, mind, act, events), events
    if act not in game.answers:
        raise IllegalMove(f"{act} answers nothing")
    if mind and game.order:
        if act not in CALLS:
            events = []
            return _answer_order(state, mind, act, events), events
        mind = mind._replace(wants=None)  # a call before her advice stands, at no cost
    after, events = turn.apply(state, act)
    if mind and mind.wants:
        mind = _judge(mind, mind.wants, state, after, events)
    return Game(after, mind), events


def concede(game: Game, faction: Faction) -> tuple[Game, list[Event]]:
    state, events = turn.concede(game.state, faction)
    return Game(state, game.mind and game.mind._replace(wants=None, penalty=False)), events


def repair(game: Game, asked: Repair) -> tuple[Game, list[Event]]:
    return mended(game, *repairs.apply(game.state, asked))


def mended(game: Game, state: State, events: list[Event]) -> tuple[Game, list[Event]]:
    """The game with this true count. No trust changes, but she drops a wish that it has spoilt."""
    mind = game.mind
    if mind and mind.wants and _spoilt(mind.wants, game.state, state):
        events += [Withdrawn(mind.wants)] * (not state.winner)
        mind = mind._replace(wants=None, penalty=False)
    return Game(state, mind), events


def _spoilt(wants: Scheme, before: State, after: State) -> bool:
    """Whether she would not have asked it, since it cannot be done or could lose the game."""
    assert wants.nation is not None
    was, left = (state.standings[FACTION[wants.nation]].reputation for state in (before, after))
    if after.turn != before.turn:
        return True
    if wants.kind is SchemeKind.ADVICE:
        call = Move(str(wants.what))
        return bool(turn.refusal(after, call)) or (call in CARD_OF and left == 1 < was)
    if wants.kind is SchemeKind.MISSION:
        return left == 1 < was
    return not (after.stack if wants.kind is SchemeKind.DRAW else after.hands[wants.nation].size)


def _judge(mind: Mind, wants: Scheme, before: State, after: State, events: list[Event]) -> Mind:
    if wants.kind is SchemeKind.ADVICE and after.call is not None:
        return _heed(mind, after.call == wants.what, events)
    if wants.kind is SchemeKind.MISSION and len(after.past) > len(before.past):
        return _heed(mind, after.past[-1].card == wants.what, events)
    return mind


def _heed(mind: Mind, followed: bool, events: list[Event]) -> Mind:
    assert mind.wants and mind.wants.nation
    heed = Heed(FACTION[mind.wants.nation], mind.wants.kind, followed)
    trust = mind.trust[heed.faction] + (1 if followed else -1)
    events.append(Heeded(heed, trust))
    trusts = {**mind.trust, heed.faction: trust}
    return mind._replace(trust=trusts, wants=None, heeds=(*mind.heeds, heed))


def _answer_order(state: State, mind: Mind, move: Move, events: list[Event]) -> Game:
    assert mind.wants and mind.wants.nation
    kind, nation = mind.wants.kind, mind.wants.nation
    if kind is SchemeKind.LAY:
        return Game(state, mind._replace(wants=None, card_down=True))
    if move is Move.REFUSE:
        if mind.penalty:
            events.append(Defied(FACTION[nation]))
            state = _fine(state, FACTION[nation], events)
    elif kind is SchemeKind.DRAW:
        state = counting.draw(state, nation, "request", events)
    elif kind is SchemeKind.RETURN:
        state = counting.put_under_stack(state, nation, CARD_OF[move], events)
    if mind.penalty:
        mind = mind._replace(wants=None, penalty=False)
    else:
        mind = _heed(mind, move is not Move.REFUSE, events)
    return Game(turn.ready_sender(state, events), mind)


def _carry_out(state: State, mind: Mind, scheme: Scheme, events: list[Event]) -> Game:
    kind, nation = scheme.kind, scheme.nation
    if kind is SchemeKind.REST:
        if mind.exposing:
            return Game(state, mind._replace(exposing=None))
        return Game(state, mind._replace(considered=state.turn))
    if nation is None:
        raise IllegalMove(f"{kind} for nobody")
    events.append(Schemed(scheme))
    if kind in COURTSHIPS:
        courted = (*mind.courted, (state.turn, scheme))
        return Game(state, mind._replace(wants=scheme, considered=state.turn, courted=courted))
    if kind is SchemeKind.ADVICE:
        return Game(state, mind._replace(wants=scheme, card_down=False))
    if kind is SchemeKind.SHOW:
        if state.hands[nation].unseen:
            return Game(state, mind._replace(wants=scheme, penalty=True, exposing=None))
        events.append(Exposed(nation, state.hands[nation].known))
        return Game(state, mind._replace(exposing=None))
    return _settle_up(state, mind, scheme, nation, events)


def _settle_up(
    state: State, mind: Mind, scheme: Scheme, nation: Nation, events: list[Event]
) -> Game:
    faction, reward = FACTION[nation], scheme.kind is SchemeKind.REWARD
    exposing = RIVAL[faction] if reward else faction
    mind = mind._replace(trust={**mind.trust, faction: 0}, exposing=exposing)
    if scheme.what == "reputation":
        state = counting.score(state, faction, "reputation", 1 if reward else -1, events)
    elif scheme.what == "card" and reward:
        state = counting.draw(state, nation, "reward", events)
    elif scheme.what == "card":
        mind = mind._replace(wants=Scheme(SchemeKind.RETURN, nation), penalty=True)
    elif reward:
        state = counting.score(state, faction, "capture", +1, events)
    else:
        state = _fine(state, faction, events)
    return Game(state, mind)


def _fine(state: State, faction: Faction, events: list[Event]) -> State:
    if not state.standings[faction].capture:
        return state
    return counting.score(state, faction, "capture", -1, events)
