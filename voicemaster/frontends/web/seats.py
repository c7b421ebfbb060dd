"""The four seats as one screen sees them: who sits there, what it may do there, and its hands."""

from collections import Counter
from typing import Any

from voicemaster.art.words import Words
from voicemaster.frontends.web.buttons import button
from voicemaster.frontends.web.viewer import Viewer
from voicemaster.language.meanings import Chair
from voicemaster.rules.cards import FACTION, SEEKS, Nation
from voicemaster.session.seats import GRANTED_AFTER, Request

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
                "veiled": words("chair.veiled") if now.holdings[nation].laid and not laid else None,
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


def requests(viewer: Viewer, words: Words) -> list[Json]:
    """Those for a chair that wait for its side. Every screen shows them."""
    return [_request(viewer, one, words) for one in viewer.snapshot.seats.requests]


def _request(viewer: Viewer, request: Request, words: Words) -> Json:
    now = viewer.snapshot
    if own := now.seats.held(request.badge):
        who = now.players.get(own[0]) or words(f"name.{own[0]}")
    elif request.name:
        who = words("request.named", name=request.name)
    else:
        who = words("request.phone" if request.badge else "request.table")
    what = "request.computer" if request.name is None else "request.person"
    role = "asker" if viewer.badge == request.badge else None
    if viewer.badge in request.asked:
        role, then = "asked", words("request.yours")
    else:
        then = words(
            "request.waiting" if request.asked else "request.countdown",
            faction=words(f"name.{FACTION[request.nation]}"),
            seconds=GRANTED_AFTER,
        )
    text = words(what, who=who, nation=words(f"name.{request.nation}"))
    return {"number": request.number, "text": text, "then": then, "role": role}


def _chair(viewer: Viewer, nation: Nation, words: Words) -> Json:
    """`action` is what the form with the person's name does, if there is one."""
    seating, seats = viewer.snapshot.seating, viewer.snapshot.seats
    by_computer = nation in seating.computer
    barred = seats.bars(viewer.badge, nation) if seating.secret else None
    if barred or (by_computer and not seating.secret):
        action, note = None, f"refused.{barred or 'computer'}"
    elif nation in viewer.own or not seating.secret:
        action, note = "name", None
    elif nation in seats.badges:
        action, note = "replace", "chair.replacing"
    else:
        action, note = "sit", None if nation in seats.open else "chair.asking"
    passing = Chair(nation, computer=not by_computer)
    if seating.secret:
        may_pass = not by_computer and not (barred and nation in seats.badges)
    else:
        may_pass = seating.dealt and viewer.may_tap(passing)
    return {
        "action": action,
        "label": action and words(f"chair.{action}"),
        "note": note and words(note),
        "player": viewer.snapshot.players.get(nation, ""),
        "passing": [button(str(passing), words)]
        if may_pass and seating.people != (nation,)
        else [],
    }
