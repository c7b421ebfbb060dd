"""Her advice, its reason and its odds, and the computer's claims, in words."""

from collections.abc import Iterator

from voicemaster.genevieve.advice import advise, can_lose, chance
from voicemaster.genevieve.mind import Reason, Scheme
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Scene
from voicemaster.rules.cards import FACTION, NATIONS, NEXT_SEAT, Card, Nation
from voicemaster.rules.moves import CARD_OF, VERDICTS, Move, Prompt


def tell(narrator: Narrator, scene: Scene, advice: Scheme) -> Iterator[Line]:
    """The call and one short reason. She notes it, so as to answer for it."""
    nation, move = advice.nation, Move(str(advice.what))
    assert nation is not None
    sender = NEXT_SEAT[nation]
    since = (scene.state.turn - 1 - NATIONS.index(sender)) % len(NATIONS)  # the computer plays on
    narrator.urged |= {(scene.state.turn - since, move)}
    line_id = "genevieve.verdict" if move in VERDICTS else "genevieve.advice"
    facts = {"responder": nation, "meaning": move, "call": move}
    if nation in scene.seating.computer:
        # Having just named the sender's card aloud, she must not seem to pass it on.
        aside = "computer.deaf" if scene.may_see(sender) else "computer.aside"
        if not narrator.has_said(aside):
            yield narrator.line(aside)
        yield narrator.of_computer(line_id, facts)
        return
    yield narrator.pick(line_id, facts, scene.trust(nation))
    if not narrator.brief:
        yield from _reason(narrator, sender, advice.reason)
    if can_lose(scene.state, move):
        yield narrator.line("genevieve.gamble")


def why(narrator: Narrator, scene: Scene) -> list[Line]:
    """The reason and the odds behind the advice that stands. Nothing if none does."""
    state = scene.state
    if scene.prompt not in (Prompt.CALL, Prompt.DENOUNCE, Prompt.VERDICT) or state.ultimatum:
        return []
    advice = advise(scene.game)
    move = Move(str(advice.what))
    if advice != scene.game.wants and (state.turn, move) not in narrator.urged:
        return []
    odds = chance(scene.game, move)
    # Only a certainty is rounded to one.
    tenths = round(10 * odds) if odds in (0, 1) else min(max(round(10 * odds), 1), 9)
    name = "denounce" if move in CARD_OF else "verdict" if move in VERDICTS else move
    facts = {"card": CARD_OF.get(move), "count": tenths}
    said = narrator.pick("odds.certain" if odds == 1 else f"odds.{name}", facts)
    return [*_reason(narrator, state.sender, advice.reason), said]


def claim(narrator: Narrator, scene: Scene, sender: Nation, card: Card) -> Line:
    """The computer claims in character. Nothing here knows whether the claim is true."""
    acted = sender in scene.seating.computer and not narrator.brief
    return narrator.line(
        f"claim.{sender}" if acted else "read_back.claim", sender=sender, card=card
    )


def _reason(narrator: Narrator, sender: Nation, reason: Reason | None) -> Iterator[Line]:
    # A game saved by another release may hold a reason that this one has no words for.
    if reason and (line_id := f"reason.{reason.id}") in narrator.bank.specs:
        _, card, count, total = reason
        facts = {"sender": sender, "faction": FACTION[sender], "count": count, "total": total}
        yield narrator.pick(line_id, facts | {"card": card, "cards": (card,) * count})
