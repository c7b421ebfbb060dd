"""Random tables: careless answers, refusals and undos, with and without the computer."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.games import BLUE, RED, any_answer, card_total, play_out
from tests.support.table import Sit, words
from voicemaster.language.meanings import MEANINGS
from voicemaster.rules.counting import forget_stack
from voicemaster.rules.events import Drew, Handed, Revealed, Scored

SEEDS = st.integers(0, 10**6)
MODES = st.sampled_from([{}, {"plain": True}, {"computer": RED}, {"computer": BLUE}])
HOUSE_RULES = st.fixed_dictionaries(
    {
        "reputation": st.integers(1, 5),
        "capture_points": st.integers(0, 3),
        "weapons_to_win": st.integers(1, 6),
        "files_to_win": st.integers(1, 6),
        "ultimatum_turn": st.integers(1, 30),
        "stack": st.fixed_dictionaries(
            dict.fromkeys(("weapons", "files", "merchandise", "counter_spy"), st.integers(0, 2))
        ),
    }
)
NAMES = {
    "en": {
        "weapons": "Weapon",
        "files": "File",
        "merchandise": "Merchandise",
        "counter_spy": "Spy",
        "ussr": "USSR",
        "uk": "UK",
        "cuba": "Cuba",
        "usa": "USA",
        "red": "Red",
        "blue": "Blue",
    },
    "fr": {
        "weapons": "Arme",
        "files": "Dossier",
        "merchandise": "Marchandise",
        "counter_spy": "espion",
        "ussr": "URSS",
        "uk": "Royaume",
        "cuba": "Cuba",
        "usa": "États",
        "red": "Rouges",
        "blue": "Bleus",
    },
}


def chatter(sit, seed, length=120):
    """Mostly answers, and now and then any meaning at all."""
    rng, others = Random(seed), sorted(map(str, MEANINGS - {"quit"}))
    for _ in range(length):
        roll = rng.random()
        anything = rng.choice(others if roll < 0.2 else ("undo", "undo", "undo_turn"))
        yield sit.type(anything if roll < 0.35 else any_answer(sit.snapshot, rng))


@settings(max_examples=60)
@given(SEEDS, MODES, st.none() | HOUSE_RULES, st.booleans())
def test_the_game_stays_whole_whatever_is_said(seed, mode, rules, ask):
    sit = Sit({"rules": rules or {}}, seed=seed, ask=ask, **mode)
    deck = 16 + len(sit.snapshot.rules.stack)
    for update in chatter(sit, seed):
        snapshot, state = update.snapshot, sit.table.position.game.state
        assert card_total(state) == deck
        assert snapshot.answers, "a dead end"
        assert update.said
        for standing in snapshot.standings.values():
            assert (
                (0 if snapshot.winner else 1) <= standing.reputation <= state.rules.max_reputation
            )
            assert standing.capture >= 0
        assert all(abs(trust) <= 2 for trust in (snapshot.trust or {}).values())
        if cards := sit.table.position.cards:
            assert {one: len(hand) for one, hand in cards.hands.items()} | {
                "stack": len(cards.stack)
            } == snapshot.cards


@settings(max_examples=15)
@given(SEEDS, MODES)
def test_the_same_words_give_the_same_game(seed, mode):
    first, second = (
        [(words(u), u.snapshot) for u in chatter(Sit(seed=seed, **mode), seed, 60)]
        for _ in range(2)
    )
    assert first == second


@settings(max_examples=30)
@given(SEEDS, MODES)
def test_undo_restores_every_state_back_to_the_deal(seed, mode):
    sit = Sit(seed=seed, **mode)
    seen = [(sit.json, sit.table.position.game)]
    for _ in play_out(sit, seed):
        if len(sit.table.steps) == len(seen):
            seen.append((sit.json, sit.table.position.game))
    for fields, (state, mind) in reversed(seen[:-1]):
        sit.type("undo")
        now = sit.table.position.game
        assert sit.json == fields
        assert (forget_stack(now.state), now.mind) == (forget_stack(state), mind)
    assert not sit.snapshot.can_undo


@pytest.mark.parametrize("language", NAMES)
@settings(max_examples=20)
@given(SEEDS)
def test_someone_who_only_listens_can_keep_the_cards_right(language, seed):
    sit, names, told = Sit({"language": language}), NAMES[language], 0

    def says(lines, *things):
        return any(
            line.essential and all(names[one] in line.text for one in things) for line in lines
        )

    for update in play_out(sit, seed):
        if len(sit.table.steps) == told:
            continue
        told, events = len(sit.table.steps), sit.table.steps[-1].events
        for event in events:
            if isinstance(event, Handed):
                assert says(update.said, *filter(None, (event.card, event.giver, event.taker)))
            if isinstance(event, Drew) and event.why != "request":
                assert says(update.said, event.nation)
            if isinstance(event, Scored) and event.change and not update.snapshot.winner:
                assert says(update.said, event.faction)
        now = update.snapshot
        if now.prompt == "call" and any(isinstance(event, Revealed) for event in events):
            asked = words(update.said[-2:])  # a mission names the sender
            assert names[now.sender] in asked and names[now.responder] in now.question
    for step in reversed(sit.table.steps):
        undone = sit.type("undo").said
        for moved in (one for one in step.events if isinstance(one, Handed)):
            assert says(undone, moved.card, moved.giver)
