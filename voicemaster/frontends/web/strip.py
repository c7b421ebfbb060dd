"""The strip of cards that moved: the last handoff and any draw, or what an undo sends back."""

from collections import Counter

from voicemaster.art.words import Words
from voicemaster.frontends.web.seats import Json, named
from voicemaster.rules.events import Drew, Handed
from voicemaster.session.movement import Movement


def strip(moved: Movement, words: Words) -> Json:
    if back := moved.undone[::-1]:
        handoffs = [one for one in back if isinstance(one, Handed)]
        drew = Counter(one.nation for one in back if isinstance(one, Drew))
    else:
        handoffs, drew = [moved.handoff] if moved.handoff else [], Counter(moved.drew)
    draw = "handoff.undrawn" if back else "handoff.drawn"
    lit = {"back": back, "handed": moved.just_handed, "drew": moved.just_drew}
    return {
        "moved": [what for what, happened in lit.items() if happened],
        "handoffs": [_handoff(one, bool(back), words) for one in handoffs],
        "draws": [
            words(draw + "_several" * (n > 1), nation=words(f"name.{nation}"), n=n)
            for nation, n in drew.items()
        ],
    }


def _handoff(handed: Handed, back: bool, words: Words) -> Json:
    card, giver, taker = (
        named(thing, words) for thing in (handed.card, handed.giver, handed.taker or "stack")
    )
    names = {"card": card["name"], "giver": giver["name"], "taker": taker["name"]}
    taker["place"] = words(f"place.{handed.place}")
    if back:
        return {"card": card, "from": taker, "to": giver, "text": words("handoff.back", **names)}
    text = f"{words('page.handoff')}. {words(f'handoff.{handed.place}', **names)}"
    return {"card": card, "from": giver, "to": taker, "text": text}
