"""A snapshot as one screen shows it. Each field is named here, so nothing else can reach it."""

from collections.abc import Sequence

from voicemaster.art.words import Words
from voicemaster.frontends.web.buttons import button, buttons
from voicemaster.frontends.web.seats import Json, hands, requests, seat
from voicemaster.frontends.web.strip import strip
from voicemaster.frontends.web.viewer import Viewer
from voicemaster.listening.decision import Decision, Ignore, Why
from voicemaster.rules.cards import FACTIONS, NATIONS, RIVAL, Faction
from voicemaster.rules.moves import Move
from voicemaster.session.snapshot import Snapshot
from voicemaster.settings.names import MAX_NAME

BETWEEN_GAMES = ("opening", "over", "asleep")
# Her speeches are long then, and no card is moving.
NO_TURN = (*BETWEEN_GAMES, "people", "deck", "lesson")


def view(viewer: Viewer, words: Words, said: Sequence[str] = ()) -> Json:
    """`said` is her last speech, since each button that it names is brought out."""
    practice = viewer.snapshot.practice
    now = practice or viewer.snapshot
    board, prompt, stack = viewer._replace(snapshot=now), now.context.prompt, now.cards["stack"]
    return {
        "language": words.language,
        "ticket": now.ticket,
        "prompt": prompt,
        "no_turn": prompt in NO_TURN and not practice,
        "turn": words("page.practice") if practice else words("page.turn", n=now.turn),
        "status": _status(now, words),
        "seats": [seat(board, nation, words) for nation in NATIONS],
        "chairs": now.seating.secret,
        "awaits_people": now.awaits_people,
        "requests": requests(viewer, words),
        "longest_name": MAX_NAME,
        "hands": [] if prompt in BETWEEN_GAMES else hands(board, words),
        "ledger": {faction: _standing(now, faction) for faction in FACTIONS},
        "evening": _evening(now, words),
        "stack": {"n": stack, "text": words("page.in_stack", cards=words.count("cards", stack))},
        **strip(now.moved, words),
        "victory": _victory(now, words),
        "notes": [] if prompt in BETWEEN_GAMES else _notes(now, words),
        "question": now.question,
        "buttons": buttons(viewer, words, [*said, now.question]),
        "counts": [] if now.seating.dealt or now.winner or practice else _counts(now, words),
        "help": _help(now, words),
    }


def heard(decision: Decision, now: Snapshot, words: Words) -> str | None:
    """Whom she took to be speaking. What they said stays off the page."""
    who = " / ".join(
        dict.fromkeys(now.players.get(one) or words(f"name.{one}") for one in decision.speaker)
    )
    if isinstance(decision, Ignore) and decision.why is Why.NOT_YOUR_CALL:
        return words("heard.not_yours", who=who) if who else words("heard.not_theirs")
    return words("heard.speaker", who=who) if who else None


def _status(now: Snapshot, words: Words) -> Json:
    status = now.context.prompt
    if status not in ("paused", "asleep") or now.awaits_people:
        status = "listening" if now.listening else "deaf" if now.microphone else "touch"
    return {"id": status, "name": words(f"status.{status}")}


def _evening(now: Snapshot, words: Words) -> str | None:
    if not any(now.tally.values()):
        return None
    if computer := now.computer:
        you = now.tally[RIVAL[computer]]
        return words("page.evening_computer", you=you, computer=now.tally[computer])
    return words("page.evening", red=now.tally[Faction.RED], blue=now.tally[Faction.BLUE])


def _standing(now: Snapshot, faction: Faction) -> Json:
    standing = now.standings[faction]
    return {
        "reputation": standing.reputation,
        "ceiling": now.rules.max_reputation,
        "capture": standing.capture,
        "trust": None if now.trust is None else now.trust[faction],
    }


def _victory(now: Snapshot, words: Words) -> Json | None:
    if not now.winner:
        return None
    who, how = words(f"victory.{now.winner}"), words(f"victory.{now.victory}")
    tally = [
        {"faction": one, "name": _side(now, one, words), "wins": now.tally[one]} for one in FACTIONS
    ]
    return {"faction": now.winner, "who": who, "how": how, "tally": tally}


def _side(now: Snapshot, faction: Faction, words: Words) -> str:
    if not now.computer:
        return words(f"name.{faction}")
    return words("page.computer" if faction is now.computer else "chair.you")


def _notes(now: Snapshot, words: Words) -> list[str]:
    """What stands this turn, for whoever missed her saying it."""
    notes = [words("page.ultimatum")] if now.turn >= now.rules.ultimatum_turn else []
    if (wants := now.wants) and wants["kind"] in ("advice", "mission"):
        meaning = f"card:{wants['what']}" if wants["kind"] == "mission" else str(wants["what"])
        whose = "computer_" if wants["nation"] in now.seating.computer else ""
        nation, what = words(f"name.{wants['nation']}"), button(meaning, words)["label"]
        notes.append(words(f"wants.{whose}{wants['kind']}", nation=nation, what=what))
    if now.call and now.call not in (Move.DENOUNCE, Move.CAPTURE):
        notes.append(words("transit.call", call=button(now.call, words)["label"]))
    if now.claim:
        notes.append(words("transit.claim", card=words(f"name.{now.claim}")))
    if now.verdict:
        notes.append(words("transit.verdict", verdict=words(f"button.{now.verdict}")))
    return notes


def _counts(now: Snapshot, words: Words) -> list[Json]:
    """Those that a repair can set. The id and a number make its meaning."""
    points = [
        (faction, what, n)
        for faction in FACTIONS
        for what, n in now.standings[faction]._asdict().items()
    ]
    sizes = [(nation, "cards", now.cards[nation]) for nation in NATIONS]
    return [
        {
            "id": f"fix:{who}:{what}",
            "label": words(f"repair.{what}", who=words(f"name.{who}")),
            "n": n,
        }
        for who, what, n in (*points, *sizes)
    ]


def _help(now: Snapshot, words: Words) -> Json:
    """With no microphone, the Help card does not tell people what to say."""
    figures = words.figures(now.rules)
    return {
        key.removeprefix("help."): words(key, **figures)
        for key in words.entries
        if key.startswith("help.") and (now.microphone or not key.endswith((".say", ".manners")))
    }
