"""The four seats as one screen sees them: who sits there, what it may do there, and its hands."""

from collections import Counter
from typing import Any

from voicemaster.art.words import Words
from voicemaster.frontends.web.buttons import button
from voicemaster.frontends.web.viewer import Refused, Viewer
from voicemaster.language.meanings import Chair
from voicemaster.rules.cards import FACTION, SEEKS, Nation

Json = dict[str, Any]


def named(thing: str, words: Words) -> Json:
    return {"id": thing, "name": words(f"name.{thing}")}


def seat(viewer: Viewer, nation: Nation, words: Words) -> Json:
    now = viewer.snapshot
    faction, sought, held = FACTION[nation], SEEKS[nation], now.cards[nation]
    won, most = now.standings[faction].obtained(sought), now.rules.target(sought)
    role = {now.sender: "sender", now.responder: "responder"}.get(nation)
    return {
        **named(nation, words),
        "faction": named(faction, words),
        "role": named(role, words) if role and not now.winner else None,
        "sitter": _sitter(viewer, nation, words),
        "yours": nation in viewer.own,
        "chair": _chair(viewer, nation, words),
        "held": {"n": held, "text": words("page.in_hand", cards=words.count("cards", held))},
        "won": {
            "card": sought,
            "n": won,
            "most": most,
            "text": words("page.won", cards=words.count(sought, won), most=most),
        },
    }


def hands(viewer: Viewer, words: Words) -> list[Json]:
    now, shown = viewer.snapshot, []
    for nation, (cards, laid) in viewer.hands.items():
        if viewer.choice and nation is now.actor:
            continue  # the buttons are that hand
        kept = Counter(cards) - Counter([laid] if laid else [])
        transit = laid and words("chair.laid", card=words(f"name.{laid}"))
        shown.append(
            {
                "nation": nation,
                "title": words("chair.hand", nation=words(f"name.{nation}")),
                "cards": [named(card, words) | {"n": n} for card, n in kept.items()],
                "laid": laid and {"id": laid, "text": transit},
                "empty": words.count("cards", 0),
            }
        )
    return shown


def _sitter(viewer: Viewer, nation: Nation, words: Words) -> Json | None:
    now = viewer.snapshot
    if nation in now.seating.computer:
        return {"kind": "computer", "name": words("page.computer")}
    if nation in viewer.free:
        return {"kind": "free", "name": words("chair.free")}
    if nation in now.players:
        return {"kind": "player", "name": now.players[nation]}
    if now.seating.secret:
        return {
            "kind": "taken",
            "name": words("chair.you" if nation in viewer.own else "chair.taken"),
        }
    return None


def _chair(viewer: Viewer, nation: Nation, words: Words) -> Json:
    """`action` is what the form with the person's name does, if there is one."""
    seating, action, note = viewer.snapshot.seating, None, None
    if refused := viewer.barred_from(nation):
        note = words(f"refused.{refused}")
    elif nation in viewer.own or not seating.secret:
        action = "name"
    elif nation in viewer.free:
        action = "sit"
    else:
        action, note = "replace", words("chair.replacing")
    passing = Chair(nation, computer=refused is not Refused.COMPUTER)
    may_pass = seating.dealt and seating.people != (nation,) and viewer.may_tap(passing)
    return {
        "action": action,
        "label": action and words(f"chair.{action}"),
        "note": note,
        "player": viewer.snapshot.players.get(nation, ""),
        "passing": [button(str(passing), words)] if may_pass else [],
    }
