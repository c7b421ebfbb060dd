"""Help that fits the prompt, and answers to questions about the game."""

from collections.abc import Iterator
from dataclasses import replace

from voicemaster.genevieve.mind import SchemeKind
from voicemaster.language.context import Context
from voicemaster.language.meanings import About, Count, Pronoun, Topic, detail
from voicemaster.narration import advice, prompts, recap, schemes, score, story
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Party, Scene, factions_of, nations_of
from voicemaster.rules.cards import ALLY, DEAL, FACTION, OBJECTIVES, RIVAL, Nation
from voicemaster.rules.events import Drew
from voicemaster.rules.moves import Prompt

_COUNTS = {
    Topic.REPUTATION: Count.REPUTATION,
    Topic.CAPTURE_POINTS: Count.CAPTURE,
    Topic.OBJECTIVES: Count.WON,
    Topic.TRUST: Count.TRUST,
}


def help_lines(narrator: Narrator, scene: Scene, context: Context) -> Iterator[Line]:
    narrator.slipped(scene.prompt)
    squeezed = context.prompt == "call" and scene.state.ultimatum
    yield rule(narrator, scene, "help.ultimatum" if squeezed else f"help.{context.prompt}")
    if "advice" in context.answers and not scene.state.ultimatum:
        yield narrator.line("help.advice")
    yield narrator.line("help.anytime")


def answer(narrator: Narrator, scene: Scene, asked: Topic | Count | About) -> list[Line]:
    """The answer first. A rule is followed by how it bears on the game as it stands."""
    who = _party(scene, asked) if isinstance(asked, About) else None
    question = asked.question if isinstance(asked, About) else asked
    if isinstance(question, Count):
        return list(score.count(narrator, scene, question, who))
    return list(_facts(narrator, scene, question, who)) or [
        *_rules(narrator, scene, question),
        *_bearing(narrator, scene, question),
    ]


def rule(narrator: Narrator, scene: Scene, line_id: str) -> Line:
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


def _party(scene: Scene, asked: About) -> Party:
    """With people on one side only, "we" and "they" need no voice to go by."""
    if not isinstance(asked.who, Pronoun):
        return asked.who
    ours, *rivals = scene.seating.sides
    return None if rivals else RIVAL[ours] if asked.who is Pronoun.THEM else ours


def _facts(narrator: Narrator, scene: Scene, asked: Topic, who: Party) -> Iterator[Line]:
    """Nothing, if it is a question of rules."""
    state = scene.state
    match asked:
        case Topic.TURN if state.winner:
            yield score.leader(narrator, scene)
        case Topic.TURN if scene.prompt is Prompt.CALL and not scene.dealt:
            yield narrator.pick("score.turn", _seats(scene))
        case Topic.TURN:
            yield prompts.ask(narrator, scene)
            yield narrator.line("now.turn", turn=state.turn)
        case Topic.LAST:
            yield from recap.latest(narrator, scene)
        case Topic.WHY:
            yield from advice.why(narrator, scene) or recap.why(narrator, scene)
        case Topic.HAND:
            yield from _hands(narrator, scene, who)
        case Topic.WISH:
            yield from schemes.standing(narrator, scene) or _no_wish(narrator, scene)
        case Topic.PLAYED:
            yield from _played(narrator, scene, who)
        case Topic.DRAW:
            yield from _draw(narrator, scene, who)
        case Topic.STORY:
            yield from story.setting(narrator)
            yield narrator.line("topic.story")
        case Topic.HONOURS:
            yield from story.honours(narrator, scene)
        case Topic.ALLIES:
            yield from _allies(narrator, scene, who)
        case Topic.WIN if who and not state.winner:
            yield from _needs(narrator, scene, who)
        case Topic.DEAL if who:
            for nation in nations_of(who):
                yield narrator.line("now.deal", nation=nation, cards=DEAL[nation])
        case _ if who and asked in _COUNTS:
            yield from score.count(narrator, scene, _COUNTS[asked], who)
            if asked is Topic.OBJECTIVES:
                yield narrator.line("topic.objectives")


def _rules(narrator: Narrator, scene: Scene, asked: Topic) -> Iterator[Line]:
    state = scene.state
    match asked:
        case Topic.TRUST if not scene.game.mind:
            yield narrator.line("topic.no_trust")
        case Topic.HER if not scene.game.mind:
            yield narrator.line("story.her_narrating")
        case Topic.CALLS if state.ultimatum and scene.prompt is Prompt.CALL:
            yield rule(narrator, scene, "help.ultimatum")
        case Topic.CALLS if scene.prompt is not Prompt.CALL:
            order = scene.game.order
            laying = scene.prompt is Prompt.ORDER and order and order.kind is SchemeKind.LAY
            yield rule(narrator, scene, "help.lay" if laying else f"help.{scene.prompt}")
            yield narrator.line("topic.calls")
        case Topic.REPUTATION | Topic.PASS:
            yield narrator.line(f"topic.{detail(asked)}", reputation=state.rules.max_reputation)
        case Topic.ULTIMATUM if state.ultimatum:
            yield narrator.line("end.ultimatum")
        case Topic.WIN:
            yield rule(narrator, scene, "lesson.goal")
            yield narrator.line("topic.win")
        case _:
            yield rule(narrator, scene, f"topic.{detail(asked)}")


def _bearing(narrator: Narrator, scene: Scene, asked: Topic) -> Iterator[Line]:
    state, faction = scene.state, FACTION[scene.state.responder]
    standing = state.standings[faction]
    match asked:
        case Topic.DEAL | Topic.DECK | Topic.PIECES if scene.dealt:
            yield narrator.line("now.dealt")
        case Topic.DEAL:
            yield rule(narrator, scene, "now.stack")
        case Topic.DECK if not state.past:
            yield rule(narrator, scene, "now.stack")
        case Topic.UNDO if not scene.dealt:
            yield narrator.line("now.repairs")
        case _ if state.winner:
            return
        case Topic.PIECES:
            yield narrator.pick("now.pieces", _seats(scene))
        case Topic.LENGTH if state.past:
            yield narrator.line("now.turn", turn=state.turn)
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
        case Topic.WIN if any(has.weapons or has.files for has in state.standings.values()):
            yield from _needs(narrator, scene, None)
        case Topic.TRUST if not scene.game.mind:
            return
        case _ if asked in _COUNTS:
            yield from score.count(narrator, scene, _COUNTS[asked])


def _seats(scene: Scene) -> dict[str, object]:
    state = scene.state
    return {"turn": state.turn, "sender": state.sender, "responder": state.responder}


def _needs(narrator: Narrator, scene: Scene, who: Party) -> Iterator[Line]:
    rules = scene.state.rules
    for faction in factions_of(who):
        has = scene.state.standings[faction]
        weapons, files = (rules.target(card) - has.obtained(card) for card in OBJECTIVES)
        yield narrator.line("now.needs", faction=faction, weapons=weapons, files=files)


def _hands(narrator: Narrator, scene: Scene, who: Party) -> Iterator[Line]:
    theirs = [nation for nation in nations_of(who) if scene.may_see(nation)]
    for nation in theirs:
        line = narrator.line("topic.hand", nation=nation, cards=scene.hands[nation])
        yield replace(line, audience=FACTION[nation])
    if theirs:
        return
    if scene.seating.secret:
        yield narrator.line("topic.secret_hand")
    else:
        yield narrator.line("topic.their_hand" if who else "topic.no_hand")
    if who:
        yield from score.count(narrator, scene, Count.HANDS, who)


def _no_wish(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    if scene.prompt is not Prompt.ORDER:
        yield narrator.line("topic.wish")
    yield prompts.ask(narrator, scene)


def _played(narrator: Narrator, scene: Scene, who: Party) -> Iterator[Line]:
    """Only what the whole table saw turned over."""
    past = scene.state.past
    if not who:
        shown = [played.card for played in past]
        yield narrator.pick("now.played" if shown else "topic.played", {"cards": shown})
    for nation in nations_of(who) if who else ():
        sent = [played.card for played in past if played.sender is nation]
        yield narrator.pick(
            "now.sent" if sent else "now.none_sent", {"nation": nation, "cards": sent}
        )


def _draw(narrator: Narrator, scene: Scene, who: Party) -> Iterator[Line]:
    order = scene.game.order
    drawing = [event.nation for event in scene.last if isinstance(event, Drew)]
    if order and order.nation and order.kind is SchemeKind.DRAW:
        drawing.append(order.nation)
    if theirs := [nation for nation in drawing if nation in nations_of(who)]:
        yield narrator.line("now.draws", nation=theirs[-1])
    elif drawing:
        yield narrator.line("now.other_draws", nation=drawing[-1])
    else:
        line_id = "now.no_draw" if isinstance(who, Nation) else "now.nobody_draws"
        yield narrator.pick(line_id, {"nation": who})
    yield narrator.line("topic.draw")


def _allies(narrator: Narrator, scene: Scene, who: Party) -> Iterator[Line]:
    if isinstance(who, Nation):
        if who in scene.names:
            yield narrator.line("story.player", nation=who)
        yield narrator.line("now.ally", nation=who, ally=ALLY[who], faction=FACTION[who])
    else:
        cast = list(story.cast(narrator, scene, who))
        yield from cast
        if who and not cast:
            yield narrator.line("now.members", faction=who)
        elif any(nation not in scene.names for nation in nations_of(who)):
            yield narrator.line("topic.allies")
    if scene.seating.computer & {*nations_of(who)}:
        yield from story.computer(narrator, scene)
