"""Which buttons a screen gets, and what each says."""

from collections.abc import Iterable
from typing import Any

from voicemaster.art.words import Words
from voicemaster.frontends.web.viewer import Viewer
from voicemaster.language.meanings import Dial, Topic, parse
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
    "deck:ordinary": "hand",
    "faction:red": "red",
    "faction:blue": "blue",
}
# Answers that are seldom the one wanted.
SMALL = ("computer:blue", "computer:red", "redeal", "skip")
MENU = ("repeat", "score", "help", "undo_turn", "pause", "teach")
GAMES = ("new_game", "no_cards", "last_game", "concede")
SLIPS = ("undrawn", "exposed", "redeal")


def buttons(viewer: Viewer, words: Words) -> dict[str, Any]:
    now = viewer.snapshot
    useful: dict[str, bool] = {
        "undo": now.can_undo,
        "undo_turn": now.can_undo,
        "last_game": now.has_last,
        "concede": now.under_way,
        **dict.fromkeys(("strict_on", "strict_off"), now.microphone),
    }

    def allowed(ids: Iterable[object]) -> list[str]:
        meanings = (parse(one) for one in map(str, ids) if useful.get(one, True))
        return [str(meaning) for meaning in meanings if meaning and viewer.may_tap(meaning)]

    def made(ids: Iterable[str]) -> list[Button]:
        return [button(meaning, words) for meaning in allowed(ids)]

    answers = allowed(now.answers)
    way_back = ["last_game"] if now.context.prompt in ("opening", "over") else []
    # Denounce, then the card: two taps among large buttons beat one among seven.
    calls = [call for call in MAIN_CALLS if call in answers]
    others = [one for one in answers if one not in (*CALLS, *SMALL, "advice")]
    large = made(others or calls)
    if viewer.choice:
        held: list[object] = [NAME[card] for card in viewer.choice.cards]
        large = [each | {"copies": held.count(each["meaning"])} for each in large]
    return {
        "large": large,
        "small": made([one for one in answers if one in SMALL] + way_back),
        "early": made(calls if others else ()),  # calls that she would take, but has not asked for
        "advice": "advice" in answers,
        "undo": bool(allowed(["undo"])),
        "menu": made(MENU),
        "games": made(GAMES),
        "slips": made(SLIPS),
        "topics": made(Topic),
        "settings": [
            each | {"pressed": True} if each["meaning"] in now.settings else each
            for each in made(Dial)
        ],
    }


def button(meaning: str, words: Words) -> Button:
    if meaning in CARD_OF:
        card = CARD_OF[Move(meaning)]
        name = words(f"name.{card}")
        label = name if meaning in NAMINGS else words("button.denounce_card", card=name)
        return {"meaning": meaning, "label": label, "picture": card}
    kind, _, topic = meaning.partition("help:")
    label = words(f"button.{kind}" if kind else f"topic.{topic}")
    return {"meaning": meaning, "label": label, "picture": PICTURES.get(meaning)}
