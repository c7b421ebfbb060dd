"""What she does with a parse, whatever its words."""

import pytest

from voicemaster.language.context import Context
from voicemaster.language.meanings import Query, Reply, Steer
from voicemaster.listening.decision import Act, Ask, Ignore, Why
from voicemaster.listening.policy import decide
from voicemaster.rules.cards import Nation
from voicemaster.rules.moves import Move
from voicemaster.understanding.parse import Address, Candidate, Parse

CALL = Context("call")


def decided(*candidates, context=CALL, address=Address.FIRST):
    return decide(Parse("", candidates, address), context)


@pytest.mark.parametrize(
    ("chance", "acted_on"),
    [
        (0.2, []),
        (0.4, [Query.SCORE]),
        (0.63, [Query.SCORE, Steer.PAUSE]),
        (0.7, [Query.SCORE, Steer.PAUSE, Move.PASS]),
        (0.9, [Query.SCORE, Steer.PAUSE, Move.PASS, Steer.QUIT]),
    ],
)
def test_the_more_a_mistake_costs_the_surer_she_must_be(chance, acted_on):
    for step in (Query.SCORE, Steer.PAUSE, Move.PASS, Steer.QUIT):
        unsure = Ask((step,)) if chance > 0.3 else Ignore(Why.TALK, addressed=True)
        assert decided(Candidate((step,), chance)) == (Act((step,)) if step in acted_on else unsure)


def test_she_takes_the_steps_that_she_is_sure_of():
    both, first = (Move.PASS, Move.FILES), (Move.PASS,)
    assert decided(Candidate(both, 0.5), Candidate(first, 0.4)) == Act(first)
    assert decided(Candidate(both, 0.8), Candidate(first, 0.1)) == Act(both)


def test_a_request_after_a_move_needs_her_name():
    breath = Candidate((Move.PASS, Steer.QUIT), 1)
    assert decided(breath, address=Address.NONE) == Act((Move.PASS,))


def test_she_offers_both_of_two_likely_moves():
    rivals = Candidate((Move.PASS,), 0.5), Candidate((Move.CAPTURE,), 0.4)
    assert decided(*rivals) == Ask((Move.PASS, Move.CAPTURE))


def test_taking_her_advice_and_making_that_call_agree():
    same = Candidate((Reply.FOLLOW,), 0.5), Candidate((Move.PASS,), 0.4)
    assert decided(*same, context=Context("call", advised=Move.PASS)) == Act((Reply.FOLLOW,))


def test_only_the_decision_of_whoever_must_act_can_be_relayed():
    assert decided(Candidate((Move.PASS,), 1, actor=Nation.USA)) == Act((Move.PASS,), relayed=True)
    refused = Ignore(Why.NOT_YOUR_CALL, addressed=True, meaning=Move.PASS)
    assert decided(Candidate((Move.PASS,), 1, actor=Nation.UK)) == refused
