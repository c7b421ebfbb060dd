"""Nothing that a phone receives depends on a card that its chairs may not see.

Two tables are given the same taps, but have differently shuffled Stacks, and their senders may
lay different cards. Until a card that differs is shown to all, a phone must be unable to tell
which table it is at, except by its own hands.
"""

import random
from collections import Counter

import pytest

from tests.support.lounge import Lounge
from voicemaster.genevieve.mind import Exposed
from voicemaster.language.meanings import Topic
from voicemaster.rules.cards import FACTION, NATIONS, Nation
from voicemaster.rules.events import Handed
from voicemaster.rules.moves import NAMINGS, Move
from voicemaster.rules.seating import Seating
from voicemaster.session.seats import GRANTED_AFTER

RUNS = 10
PHONES = (*NATIONS, "television")
ASIDES = ("undo", "undo", "undo_turn", "repeat", "score", "help", "advice", Topic.HAND, Topic.LAST)


def truth(lounge, nation):
    """From the dealer, not from the snapshot that the page is built on."""
    (state, _), cards = lounge.table.position
    return cards.hands[nation], cards.transit if nation is state.sender else None


def shown_to_all(lounge):
    events = (event for step in lounge.table.steps for event in step.events)
    return [event for event in events if isinstance(event, Handed | Exposed)]


def received(lounge, phone):
    """Its own chairs, and all else that it was sent, once its hands have been checked."""
    view = lounge.view(phone)
    own = [Nation(seat["id"]) for seat in view["seats"] if seat["yours"]]
    assert len({FACTION[nation] for nation in own}) <= 1
    for hand in view.pop("hands"):
        assert hand["nation"] in own
        laid = hand["laid"] and hand["laid"]["id"]
        cards = [card["id"] for card in hand["cards"] for _ in range(card["n"])]
        held, transit = truth(lounge, Nation(hand["nation"]))
        transit = None if hand["veiled"] else transit
        assert (Counter(cards + [laid] * bool(laid)), laid) == (Counter(held), transit)
    large = view["buttons"]["large"]
    if view["prompt"] in ("send", "order") and lounge.snapshot.actor in own:
        offered = {each["picture"]: each["copies"] for each in large if each["meaning"] in NAMINGS}
        assert offered in ({}, Counter(truth(lounge, lounge.snapshot.actor)[0]))
        large[:] = [each for each in large if each["meaning"] not in NAMINGS]
    del view["run"]
    return own, view, lounge.told[phone]


def act(tables, choose):
    """Do one thing at every table."""
    first, phone, roll = tables[0], choose.choice(PHONES), choose.random()
    mover = next((one for one in PHONES if first.large(one)), None)
    if len({table.table.position.cards.transit for table in tables}) > 1:
        roll /= 2  # linger while the cards in Transit differ
    if roll < 0.05 or not mover:
        nation = choose.choice(NATIONS) if mover else first.snapshot.actor
        action = choose.choice(("replace", "replace", "leave"))
        for table in tables:
            table.sit(phone, nation, "Kim", action)
            for request in table.snapshot.seats.requests:
                table.send(min(request.asked, default=phone), request=request.number, yes=True)
            table.post(), table.wait(GRANTED_AFTER)
        return
    if roll < 0.35:  # a question, an undo, or a move out of turn
        meaning = choose.choice(ASIDES if roll < 0.28 or phone == mover else tuple(Move))
        taps = [meaning] * len(tables)
    else:
        phone, offers = mover, [table.large(mover) for table in tables]
        common = [one for one in offers[0] if all(one in offer for offer in offers)]
        # A Merchandise that passes draws a card, and a capture keeps one face down for longer.
        weights = [5 if one in ("card:merchandise", "pass", "capture") else 1 for one in common]
        if not common or (first.snapshot.prompt == "send" and roll > 0.65):
            taps = [choose.choice(offer) for offer in offers]
        else:
            taps = choose.choices(common, weights) * len(tables)
    for table, meaning in zip(tables, taps, strict=True):
        table.tap(phone, meaning)
        table.now += 1


def test_a_phone_cannot_tell_two_tables_apart_by_cards_that_it_may_not_see():
    differed, choose = Counter(), random.Random(1)
    for run in range(RUNS):
        language = ("en", "fr")[run % 2]
        one, other = tables = [
            Lounge({"language": language}, seed=seed).seat_everyone()
            for seed in (2 * run, 2 * run + 1)
        ]
        for _ in range(40):
            act(tables, choose)
            if shown_to_all(one) != shown_to_all(other) or one.snapshot.winner:
                break
            for phone in PHONES:
                assert received(one, phone) == received(other, phone), (run, phone)
            ours, theirs = (table.table.position.cards for table in tables)
            differed.update(hand=ours.hands != theirs.hands, laid=ours.transit != theirs.transit)
    assert differed["hand"] > 10 and differed["laid"] > 10


@pytest.mark.parametrize("computer", [["usa"], ["cuba", "usa"]], ids="+".join)
def test_beside_the_computer_a_phone_gets_its_own_hand_and_what_the_table_gets(computer):
    seating = Seating(True, frozenset(map(Nation, computer)))
    lounge, choose = Lounge(seating=seating, seed=3).seat_everyone(), random.Random(3)
    while not lounge.snapshot.winner:
        act([lounge], choose)
        public = received(lounge, "nobody")[1]
        for phone in PHONES:
            own, view, _ = received(lounge, phone)
            assert not {*own} & lounge.snapshot.seating.computer
            assert {key for key in view if view[key] != public[key]} <= {
                "seats",
                "buttons",
                "requests",
            }
    assert not [line for update in lounge.updates for line in update.said if line.audience]
