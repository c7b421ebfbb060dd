"""Which buttons a screen gets, and what each says."""

import re
from collections.abc import Iterable
from typing import Any

from voicemaster.art.words import Words
from voicemaster.frontends.web.viewer import Viewer
from voicemaster.language.meanings import Dial, Recognition, Topic, parse
from voicemaster.rules.cards import Card
from voicemaster.rules.moves import CALLS, CARD_OF, NAME, NAMINGS, Move

Button = dict[str, object]

MAIN_CALLS = (Move.PASS, Move.DENOUNCE, Move.CAPTURE)
PICTURES: dict[str, str] = {
    **{call: call for call in MAIN_CALLS},
    **dict.fromkeys(("yes", "truth", "done"), "yes"),
    **dict.fromkeys(("no", "lie", "refuse"), "no"),
    **dict.fromkeys(("resume", "rematch"), "arrow"),
    **dict.fromkeys(("advice", "wake", "teach"), "genevieve"),
    **dict.fromkeys(("new_game", "deck:printed"), "atom"),
    "no_cards": "phone",
    "computer": "hand",
    "deck:ordinary": "hand",
    "faction:red": "red",
    "faction:blue": "blue",
}
# Answers that are seldom the one wanted, and so are small or are left to the menu.
SMALL = ("swap", "redeal", "skip")
OTHER_GAMES = ("no_cards", "computer")
COLOURS = ("computer:blue", "computer:red")
MENU = ("repeat", "score", "help", "undo_turn", "pause", "teach")
GAMES = ("new_game", "deck:printed", "no_cards", *COLOURS, "last_game", "concede")
SLIPS = ("undrawn", "exposed", "redeal", *(f"was:{card}" for card in Card))


def buttons(viewer: Viewer, words: Words, said: Iterable[str] = ()) -> dict[str, Any]:
    now, prompt = viewer.snapshot, viewer.snapshot.context.prompt
    useful: dict[str, bool] = {
        "undo": now.can_undo,
        "undo_turn": now.can_undo,
        "last_game": now.has_last,
        "concede": now.under_way,
        "deck:printed": now.seating.dealt != (prompt == "deck"),
        f"was:{now.context.last_card}": False,
        **dict.fromkeys(("strict_on", "strict_off", *Recognition), now.microphone),
    }

    def allowed(ids: Iterable[object]) -> list[str]:
        meanings = (parse(one) for one in map(str, ids) if useful.get(one, True))
        return [str(meaning) for meaning in meanings if meaning and viewer.may_tap(meaning)]

    def made(ids: Iterable[str]) -> list[Button]:
        return [button(meaning, words) for meaning in ids]

    answers = [str(one) for one in now.answers if viewer.may_tap(one) and one not in COLOURS]
    small = [one for one in answers if one in SMALL]
    if prompt == "opening":
        answers += allowed(["computer"])
    if prompt == "over" or "resume" in answers:  # another kind of game is then the exception
        small += [one for one in answers if one in OTHER_GAMES and prompt == "opening"]
        answers = [one for one in answers if one not in OTHER_GAMES]
    # Denounce, then the card: two taps among large buttons beat one among seven.
    calls = [call for call in MAIN_CALLS if call in answers]
    others = [one for one in answers if one not in (*CALLS, *SMALL, "advice")]
    large = made(others or calls)
    if viewer.choice:
        held: list[object] = [NAME[card] for card in viewer.choice.cards]
        large = [each | {"copies": held.count(each["meaning"])} for each in large]
    small += allowed(["last_game"] if prompt in ("opening", "over") else [])
    small += _named(allowed((*MENU, *GAMES, *OTHER_GAMES, "redeal")), said, words)
    real_cards = {"label": words("button.real_cards")}
    return {
        "large": large,
        "small": made(one for one in dict.fromkeys(small) if one not in others),
        "early": made(calls if others else ()),  # calls that she would take, but has not asked for
        "advice": "advice" in answers,
        "undo": bool(allowed(["undo"])),
        "menu": made(allowed(MENU)),
        "games": [
            each | real_cards if each["meaning"] == "deck:printed" else each
            for each in made(allowed(GAMES))
        ],
        "slips": made(allowed(SLIPS)),
        "topics": made(allowed(Topic)),
        "settings": [
            each | {"pressed": True} if each["meaning"] in now.settings else each
            for each in made(allowed((*Dial, *Recognition)))
        ],
    }


def _named(meanings: Iterable[str], said: Iterable[str], words: Words) -> list[str]:
    """Those whose label she has just told them to tap. It holds for users' own lines too."""
    tap = rf"\b{re.escape(words('page.tap').casefold())}\b([^.?!]*)"
    told = " ".join(re.findall(tap, " ".join(said).casefold().replace("’", "'")))
    labels = {one: str(button(one, words)["label"]) for one in meanings}
    return [one for one, label in labels.items() if label.casefold().replace("’", "'") in told]


def button(meaning: str, words: Words) -> Button:
    if meaning in CARD_OF:
        card = CARD_OF[Move(meaning)]
        name = words(f"name.{card}")
        label = name if meaning in NAMINGS else words("button.denounce_card", card=name)
        return {"meaning": meaning, "label": label, "picture": card}
    if (card_id := meaning.removeprefix("was:")) != meaning:
        label = words("button.was", card=words(f"name.{card_id}"))
        return {"meaning": meaning, "label": label, "picture": None}
    kind, _, topic = meaning.partition("help:")
    label = words(f"button.{kind}" if kind else f"topic.{topic}")
    return {"meaning": meaning, "label": label, "picture": PICTURES.get(meaning)}
