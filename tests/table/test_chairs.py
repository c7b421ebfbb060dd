"""She deals for any seating, and keeps each hand to itself."""

from itertools import combinations
from random import Random

import pytest

from tests.support.games import CUBA, SPY, UK, USSR, WEAPONS, card_total
from tests.table.playing import NO_CARDS, Game, computer_in
from voicemaster.genevieve.mind import Scheme, SchemeKind
from voicemaster.narration.table_events import Deed
from voicemaster.players import dealer
from voicemaster.players.roster import STRATEGIES
from voicemaster.rules.cards import NATIONS, in_order
from voicemaster.rules.events import Dealt, Sent
from voicemaster.rules.moves import Prompt
from voicemaster.table import recorder
from voicemaster.table.table import replay_all

CHAIRS = [" ".join(some) for size in range(4) for some in combinations(NATIONS, size)]
EXTRAS = [
    *["undo", "undo", "undo_turn"] * 3,
    *(f"chair:{nation}:{by}" for nation in NATIONS for by in ("computer", "person")),
    "concede:red",
]


@pytest.mark.parametrize("chairs", CHAIRS)
def test_any_seating_plays_to_the_end_and_asks_only_people(chairs):
    for seed in range(3):
        game, rng = Game(computer_in(chairs), seed=seed, meddling=True), Random(seed)
        while not game.state.winner:
            assert game.table.position.actor not in chairs.split()
            game.do(rng.choice(game.legal))
        assert card_total(game.state) == 24


def test_undo_and_passing_chairs_keep_the_cards_true_and_secret():
    secrets = 0
    for seed, chairs in enumerate(CHAIRS * 3):
        game = Game(computer_in(chairs), seed=seed, meddling=True)
        for _ in game.wander(Random(seed), EXTRAS, 60):
            table, cards = game.table, game.table.position.cards
            assert game.state.winner or table.position.actor in table.seating.people
            assert game.state.winner or game.legal
            assert len(cards.stack) == len(game.state.stack)
            for known, true in zip(game.state.stack, cards.stack, strict=True):
                assert known in (None, true)
            for nation, hand in game.state.hands.items():
                assert hand.size == len(cards.hands[nation])
                assert all(hand.known.count(c) <= cards.hands[nation].count(c) for c in hand.known)
            may_see = () if table.seating.secret else table.seating.people
            assert tuple(table.scene.hands) == may_see
            undone = [inner for event in game.events for inner in getattr(event, "events", ())]
            for event in (*game.events, *table.scene.last, *undone):
                if isinstance(event, Sent | Dealt):
                    secrets += event.card is None
                    assert (event.card is not None) == (event.nation in may_see)
        assert list(replay_all(table.setup, game.records))[-1][0] == game.table
    assert secrets > 1000


@pytest.mark.parametrize("strength", ["easy", "medium", "hard"])
def test_the_computer_plays_the_same_whatever_it_cannot_see(strength):
    """Its ally's hand, the rivals' hands, the Stack and their card in Transit are all changed."""
    compared = 0
    for seed in range(8):
        game, rng = Game(NO_CARDS, seed=seed, meddling=True), Random(seed)
        while not game.state.winner:
            position = game.table.position
            actor, cards = position.actor, position.cards
            hands = {one: (SPY,) * len(hand) for one, hand in cards.hands.items() if one != actor}
            mine = actor is game.state.sender
            other = dealer.Cards(
                {**cards.hands, **hands},
                (WEAPONS,) * len(cards.stack),
                cards.transit if mine or cards.transit is None else SPY,
            )
            views = position.view(), position._replace(cards=other).view()
            assert views[0] == views[1]
            moves = [recorder.choose(STRATEGIES[strength], "own", v, Random(1)) for v in views]
            assert moves[0] == moves[1]
            compared += 1
            game.do(rng.choice(game.legal))
    assert compared > 50


def test_what_is_public_is_the_same_whichever_card_was_laid_or_drawn():
    def public(seed, word):
        game = Game(NO_CARDS, seed=seed, meddling=True)
        told = []
        for one in ("card:merchandise", "pass", word, "undo", word, "capture", "undo_turn", "undo"):
            told.append((game.do(one).events, game.table.scene))
        return told

    assert public(1, "card:files") == public(2, "card:merchandise")


@pytest.mark.parametrize(
    "moves", ["pass", "denounce card:files", "capture", "capture card:files lie"]
)
def test_between_rivals_a_card_that_was_given_away_is_laid_again(moves):
    game = Game(NO_CARDS)
    start = game.table.position
    game.do(f"card:weapons {moves} undo")
    assert game.table.position == start
    assert (game.events[0].lay_again, game.events[0].move) == (True, Deed.LAY)


@pytest.mark.parametrize(
    ("moves", "prompt"), [("denounce", "call"), ("capture card:files", "claim")]
)
def test_between_rivals_an_answer_that_showed_nothing_is_one_step(moves, prompt):
    game = Game(NO_CARDS).do(f"card:weapons {moves} undo")
    assert (game.table.position.prompt, game.table.position.cards.transit) == (prompt, WEAPONS)


def test_between_rivals_the_computer_lays_again_too():
    game, laid = Game(computer_in("ussr")), set()
    for _ in range(20):
        game.do("pass undo")
        assert (game.table.position.prompt, game.events[0].new_card) == ("call", True)
        laid.add(game.table.position.cards.transit)
    assert len(laid) > 1


def test_an_undone_draw_tells_nothing_of_the_next():
    game, drawn = Game(NO_CARDS), set()
    deck = in_order(game.table.position.cards.stack)
    for _ in range(30):
        top = game.table.position.cards.stack[0]
        game.do("card:merchandise pass undo")
        assert in_order(game.table.position.cards.stack) == deck
        drawn.add((top, game.table.position.cards.stack[0]))
    assert len(drawn) > 8  # of the 16 pairs; 4 at most if one gave the other away


def test_the_computer_takes_over_an_open_prompt_and_gives_the_chair_back():
    game = Game(NO_CARDS).do("chair:ussr:computer")
    assert (game.table.position.prompt, game.events[1]) == (Prompt.CALL, Sent(USSR, None))
    game.do("denounce:files chair:ussr:person")
    assert game.table.seating == NO_CARDS
    assert game.do("undo").table.position.prompt is Prompt.SEND


def test_undo_gives_no_chair_back_and_takes_no_name_away():
    game = Game(NO_CARDS).do("card:weapons name:uk:Ann name:cuba:Bo chair:cuba:computer undo")
    assert (game.table.seating.computer, game.table.names) == ({CUBA}, {UK: "Ann", CUBA: "Bo"})
    assert game.table.scene.names == {UK: "Ann"}


def test_a_chair_that_cannot_pass_says_why():
    assert Game().decide("chair:uk:computer") == "real_cards"
    assert Game(NO_CARDS).decide("chair:uk:person") == "unchanged"
    assert Game(computer_in("uk cuba usa")).decide("chair:ussr:computer") == "last_person"


@pytest.mark.parametrize("chairs", ["", "uk usa"])
def test_between_rivals_the_punished_choose_the_card_that_they_lose(chairs):
    game = Game(computer_in(chairs), meddling=True)
    position = game.table.position
    mind = game.mind._replace(wants=Scheme(SchemeKind.RETURN, CUBA), penalty=True)
    position = position._replace(game=position.game._replace(mind=mind))
    assert bool(recorder.after_deal(game.table._replace(position=position)).acts) == bool(chairs)
