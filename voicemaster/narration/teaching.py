"""Lessons, help that fits the prompt, and answers to rules questions."""

from collections.abc import Iterator
from dataclasses import replace

from voicemaster.genevieve.mind import SchemeKind
from voicemaster.language.context import Context
from voicemaster.language.meanings import Count, Topic, detail
from voicemaster.narration import asking, meddling, recap, reports, story
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Scene
from voicemaster.rules.cards import FACTION, OBJECTIVES
from voicemaster.rules.moves import Prompt

_COUNTS = {
    Topic.REPUTATION: Count.REPUTATION,
    Topic.CAPTURE_POINTS: Count.CAPTURE,
    Topic.OBJECTIVES: Count.WON,
    Topic.TRUST: Count.TRUST,
}


def lesson_step(narrator: Narrator, scene: Scene, step: tuple[str, ...]) -> Iterator[Line]:
    for name in step:
        yield _about(narrator, scene, f"lesson.{name}")


def help_lines(narrator: Narrator, scene: Scene, context: Context) -> Iterator[Line]:
    squeezed = context.prompt == "call" and scene.state.ultimatum
    yield _about(narrator, scene, "help.ultimatum" if squeezed else f"help.{context.prompt}")
    if "advice" in context.answers and not scene.state.ultimatum:
        yield narrator.line("help.advice")
    yield narrator.line("help.anytime")


def topic(narrator: Narrator, scene: Scene, asked: Topic) -> Iterator[Line]:
    """The rule, then how it bears on the game as it stands."""
    state = scene.state
    match asked:
        case Topic.TURN:
            yield from _turn(narrator, scene)
        case Topic.LAST:
            yield from recap.latest(narrator, scene)
        case Topic.HAND:
            yield from _hands(narrator, scene)
        case Topic.WISH:
            yield from _wish(narrator, scene)
        case Topic.TRUST if not scene.game.mind:
            yield narrator.line("topic.no_trust")
        case Topic.HER if not scene.game.mind:
            yield narrator.line("story.her_narrating")
        case Topic.CALLS if state.ultimatum and scene.prompt is Prompt.CALL:
            yield _about(narrator, scene, "help.ultimatum")
        case Topic.CALLS if scene.prompt is not Prompt.CALL:
            yield _about(narrator, scene, f"help.{_prompt(scene)}")
            yield narrator.line("topic.calls")
        case Topic.REPUTATION | Topic.PASS:
            yield narrator.line(f"topic.{detail(asked)}", reputation=state.rules.max_reputation)
        case Topic.ULTIMATUM if state.ultimatum:
            yield narrator.line("end.ultimatum")
        case Topic.WIN:
            yield _about(narrator, scene, "lesson.goal")
        case _:
            yield _about(narrator, scene, f"topic.{detail(asked)}")
    yield from _bearing(narrator, scene, asked)


def _bearing(narrator: Narrator, scene: Scene, asked: Topic) -> Iterator[Line]:
    state, faction = scene.state, FACTION[scene.state.responder]
    standing = state.standings[faction]
    match asked:
        case Topic.ALLIES:
            yield from story.cast(narrator, scene)
            yield from story.computer(narrator, scene)
        case Topic.DEAL | Topic.DECK | Topic.PIECES if scene.dealt:
            yield narrator.line("now.dealt")
        case Topic.DEAL | Topic.DECK:
            yield _about(narrator, scene, "now.stack")
        case Topic.UNDO if not scene.dealt:
            yield narrator.line("now.repairs")
        case _ if state.winner:
            return
        case Topic.PIECES:
            yield _about(narrator, scene, "now.pieces")
        case Topic.PASS | Topic.CAPTURE if state.ultimatum:
            yield narrator.line("refused.ultimatum")
        case Topic.PASS:
            yield narrator.line("score.reputation", faction=faction, reputation=standing.reputation)
        case Topic.CAPTURE | Topic.CALLS if not state.ultimatum:
            yield narrator.line("score.capture", faction=faction, capture=standing.capture)
        case Topic.DENOUNCE if standing.reputation == 1:
            yield narrator.line("now.last_point", faction=faction)
        case Topic.ULTIMATUM if not state.ultimatum:
            yield narrator.line("now.ultimatum", count=state.rules.ultimatum_turn - state.turn)
        case Topic.WIN:
            for side, has in state.standings.items():
                weapons, files = (state.rules.target(one) - has.obtained(one) for one in OBJECTIVES)
                yield narrator.line("now.needs", faction=side, weapons=weapons, files=files)
        case Topic.TRUST if not scene.game.mind:
            return
        case _ if asked in _COUNTS:
            yield from reports.count(narrator, scene, _COUNTS[asked])


def _prompt(scene: Scene) -> str:
    order = scene.game.order
    laying = scene.prompt is Prompt.ORDER and order and order.kind is SchemeKind.LAY
    return "lay" if laying else scene.prompt


def _turn(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    yield reports.whose_turn(narrator, scene)
    if scene.prompt not in (Prompt.CALL, Prompt.OVER):
        yield asking.ask(narrator, scene)


def _hands(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    for nation, cards in scene.hands.items():
        line = narrator.line("topic.hand", nation=nation, cards=cards)
        yield replace(line, audience=FACTION[nation])
    if not scene.hands:
        yield narrator.line("topic.secret_hand" if scene.dealt else "topic.no_hand")


def _wish(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    wants = scene.game.wants
    if wants and wants.kind in (SchemeKind.ADVICE, SchemeKind.MISSION):
        yield from meddling.wish(narrator, scene, wants)
        return
    if scene.prompt is not Prompt.ORDER:
        yield narrator.line("topic.wish")
    yield asking.ask(narrator, scene)


def _about(narrator: Narrator, scene: Scene, line_id: str) -> Line:
    """A line whose numbers come from this game's rules."""
    state, rules = scene.state, scene.state.rules
    facts = {
        "sender": state.sender,
        "responder": state.responder,
        "cards": rules.stack,
        "weapons": rules.weapons_to_win,
        "files": rules.files_to_win,
        "reputation": rules.reputation,
        "capture": rules.capture_points,
        "count": len(state.stack),
        "turn": rules.ultimatum_turn,
    }
    return narrator.pick(line_id, facts)
