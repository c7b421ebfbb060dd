"""A player who learns to beat one strategy, to measure how exploitable that strategy is.

It is told the strategy's exact odds at every choice, though never a hidden card, and answers
them with its best move. It judges moves by position values that it learns against that
strategy, starting from those of `hard`.
"""

from collections import Counter
from itertools import combinations, product
from random import Random

import numpy as np
from self_play import TRACE, Fitter, Turns, chunks, examples

from voicemaster.genevieve import encoding as at
from voicemaster.genevieve import values
from voicemaster.genevieve.advice import as_called
from voicemaster.genevieve.game import Game, play
from voicemaster.genevieve.values import Floats, Network
from voicemaster.players import dealer, hard
from voicemaster.players.dealer import Position, View
from voicemaster.players.strategy import Mix, Strategy, choose, mix, options
from voicemaster.rules.cards import CARDS, CLAIMABLE, FACTION, FACTIONS, MEMBERS, Card, in_order
from voicemaster.rules.moves import CARD_OF, NAME, VERDICTS, Move, Prompt
from voicemaster.rules.state import Rules

EXPLORATION = 0.1
MOST_PLANS = at.CAUGHT + len(VERDICTS) ** len(CLAIMABLE)

# A plan: its moves, by the claim that they answer if any, and the odds of each card and ending.
Plan = tuple[dict[Prompt | Card, Move], Floats]


class Learner:
    def __init__(self, rival: Strategy) -> None:
        self._rival = rival
        # The sender's chances when the rival sends, and when the learner does.
        self._fitters = [Fitter(values.fitted()), Fitter(values.fitted())]
        self._networks: list[Network] = [values.fitted()] * 2
        self._turns: list[tuple] = []
        self._plans: list[Floats] = []

    def learn(self, games: int, rng: Random) -> None:
        """One round of policy iteration, on all the games that it has practised."""
        for number in range(games):
            self.wins(number, rng, practising=True)
        *columns, sends = (np.array(one, np.int16) for one in zip(*self._turns, strict=True))
        turns, plans = Turns(*columns), np.array(self._plans)
        worth, outcomes = np.zeros(len(sends)), np.zeros((len(sends), len(CARDS), at.ENDINGS))
        for sending, best in enumerate((np.nanmin, np.nanmax)):
            (these,) = np.nonzero(sends == sending)
            for some in (these[chunk] for chunk in chunks(len(these))):
                outcomes[some] = values.outcomes(self._networks[1 - sending], turns.rows[some])
                worth[some] = best(np.einsum("tpce,tce->tp", plans[some], outcomes[some]), axis=1)
        rows, returns, following = examples(turns, worth, outcomes, TRACE)
        for sending, fitter in enumerate(self._fitters):
            these = sends[following] == sending
            fitter.fit(rows[these], returns[these], rate=4e-4, epochs=2)
            self._networks[sending] = fitter.network

    def wins(self, number: int, rng: Random, practising: bool = False) -> bool:
        side, rules = FACTIONS[number % 2], Rules()
        position = dealer.deal(rules, True, dealer.shuffled(rules.stack, rng))
        while not position.game.state.winner:
            if act := dealer.automatic(position):
                position, _ = dealer.play(position, act)
            elif position.prompt is Prompt.SEND:
                position = self._turn(position, FACTION[position.actor] is side, rng, practising)
            else:
                answer = hard.order if FACTION[position.actor] is side else self._rival.order
                position, _ = dealer.play(position, answer(position.view()))
        return position.game.state.winner is side

    def _turn(self, position: Position, sends: bool, rng: Random, practising: bool) -> Position:
        game = as_called(position.game)
        plans = self._sending(position, game) if sends else self._responding(position, game)
        row, odds = at.encode(game), np.array([odds for _, odds in plans])
        outcomes = values.outcomes(self._networks[not sends], np.array([row], np.int16))
        worth = (odds * outcomes).sum(axis=(1, 2))
        moves, _ = plans[worth.argmax() if sends else worth.argmin()]
        if practising and rng.random() < EXPLORATION:
            moves, _ = rng.choice(plans)
        while len(position.game.state.past) == len(game.state.past):
            act, view = dealer.automatic(position), position.view()
            if act is None and (view.nation is game.state.sender) == sends:
                act = moves[view.game.state.claim or view.prompt]
            position, _ = dealer.play(position, act or choose(self._rival, "own", view, rng))
        if practising:
            played, over = position.game.state.past[-1], bool(position.game.state.winner)
            ending = at.CALLS.index(played.call)
            ending += ending == at.CAUGHT and played.won_by is FACTION[played.sender]
            self._turns.append((row, CARDS.index(played.card), ending, over, sends))
            self._plans.append(np.full((MOST_PLANS, *odds.shape[1:]), np.nan, np.float32))
            self._plans[-1][: len(odds)] = odds
        return position

    def _sending(self, position: Position, game: Game) -> list[Plan]:
        responder = game.state.responder
        calls = self._odds(View(game, Prompt.CALL, responder, (), None))
        believed = dict.fromkeys(CLAIMABLE, 0.5)
        if calls[Move.CAPTURE]:
            captured, _ = play(game, Move.CAPTURE)
            for claim in CLAIMABLE:
                view = View(play(captured, NAME[claim])[0], Prompt.VERDICT, responder, (), None)
                believed[claim] = self._odds(view)[Move.TRUTH]
        plans = []
        for card in dict.fromkeys(position.view().hand):
            fools = {one: 1 - odds if one is card else odds for one, odds in believed.items()}
            claim = max(fools, key=fools.__getitem__)
            odds = np.zeros((len(CARDS), at.ENDINGS))
            odds[CARDS.index(card)] = [calls[call] for call in (*at.CALLS, Move.CAPTURE)]
            odds[CARDS.index(card), at.CAUGHT :] *= 1 - fools[claim], fools[claim]
            plans.append(({Prompt.SEND: NAME[card], Prompt.CLAIM: NAME[claim]}, odds))
        return plans

    def _responding(self, position: Position, game: Game) -> list[Plan]:
        sender, sent = game.state.sender, np.zeros(len(CARDS))
        for hand, chance in _possible_hands(position).items():
            view = View(position.game, Prompt.SEND, sender, hand, None)
            for move, odds in self._odds(view).items():
                sent[CARDS.index(CARD_OF[move])] += chance * odds
        calls, plans = options(View(game, Prompt.CALL, game.state.responder, (), None)), []
        for call in calls:
            if call is not Move.CAPTURE:
                odds = np.outer(sent, np.eye(at.ENDINGS)[at.CALLS.index(call)])
                plans.append(({Prompt.CALL: call}, odds))
        if Move.CAPTURE not in calls:
            return plans
        captured, _ = play(game, Move.CAPTURE)
        claims = {
            card: self._odds(View(captured, Prompt.CLAIM, sender, (card,), card))
            for card, chance in zip(CLAIMABLE, sent, strict=False)
            if chance
        }
        for verdicts in product(VERDICTS, repeat=len(CLAIMABLE)):
            answers, caught = dict(zip(CLAIMABLE, verdicts, strict=True)), np.zeros(len(CARDS))
            for (card, said), claim in product(claims.items(), CLAIMABLE):
                right = (claim is card) == (answers[claim] is Move.TRUTH)
                caught[CARDS.index(card)] += right * said[NAME[claim]]
            odds = np.zeros((len(CARDS), at.ENDINGS))
            odds[:, at.CAUGHT], odds[:, at.FOOLED] = sent * caught, sent * (1 - caught)
            plans.append(({Prompt.CALL: Move.CAPTURE, **answers}, odds))
        return plans

    def _odds(self, view: View) -> Mix:
        weights = mix(self._rival, "own", view)
        total = sum(weights.values())
        return Counter({move: weight / total for move, weight in weights.items()})


def _possible_hands(position: Position) -> dict[tuple[Card, ...], float]:
    """The sender's, with their odds, for a responder who knows both hands of its own side."""
    state, cards = position.game.state, position.cards
    pool = Counter(dict(zip(CARDS, at.pool(state), strict=True)))
    for nation in MEMBERS[FACTION[state.responder]]:
        pool -= Counter(cards.hands[nation]) - Counter(state.hands[nation].known)
    known, unseen = state.hands[state.sender]
    draws = Counter(combinations(pool.elements(), unseen))
    return {in_order(known + drawn): ways / draws.total() for drawn, ways in draws.items()}
