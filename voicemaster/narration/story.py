"""The story around the game: its opening, who plays whom, and its ending."""

from collections.abc import Iterator

from voicemaster.genevieve import memory
from voicemaster.narration import remarks
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.narration.scene import Scene
from voicemaster.rules.cards import MEMBERS, NATIONS, RIVAL, Nation
from voicemaster.rules.events import Won


def opening(narrator: Narrator, scene: Scene) -> list[Line]:
    """Nothing if she is brief, or has told it this evening. Any command may cut it."""
    blocs = narrator.flourish("story.blocs", {})
    if not blocs:
        return []
    her = "story.her" if scene.game.mind else "story.her_narrating"
    return [narrator.line("story.war"), *blocs, *cast(narrator, scene), narrator.line(her)]


def cast(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    """Who plays whom, as far as she knows their names."""
    person = _persons(scene)
    for faction, (first, second) in MEMBERS.items():
        facts = {"faction": faction, "nation": first, "ally": second}
        named = [nation for nation in (first, second) if nation in scene.names]
        if person[first] is person[second]:
            yield narrator.pick("story.alone", facts)
        elif len(named) > 1:
            yield narrator.pick("story.pair", facts)
        elif named:
            yield narrator.line("story.player", nation=named[0])


def chairs(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    """Who holds the cards, when it is not the table."""
    seating = scene.seating
    if faction := seating.computer_side:
        yield narrator.line("opening.computer", faction=faction, rival=RIVAL[faction])
    elif seating.dealt:
        yield narrator.line("seat.dealt")
        yield from computer(narrator, scene)
        if seating.secret and not narrator.page_down:
            yield narrator.line("seat.phones")


def computer(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    if nations := [one for one in NATIONS if one in scene.seating.computer]:
        yield narrator.line("seat.computer", nations=nations)


def victory(narrator: Narrator, won: Won, sober: bool = False) -> Line:
    """She is `sober` when her own advice has lost the game."""
    say = narrator.plain if sober else narrator.pick
    return say(f"end.{won.victory}", {"faction": won.faction, "rival": RIVAL[won.faction]})


def debrief(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    """The winners, the turning point, then the honours."""
    state, mind = scene.game
    if not state.past:
        return
    if not narrator.brief:
        yield from _winners(narrator, scene)
    if pivot := memory.turning_point(state):
        facts = remarks.facts_of(pivot) | {"faction": state.winner}
        earlier = pivot.turn < state.turn  # the table has only just heard how the last turn went
        yield narrator.pick("debrief.turning_point" if earlier else "debrief.last_card", facts)
        if earlier and not narrator.brief:
            yield narrator.pick(f"last.{remarks.outcome(pivot)}", facts)
    for name, (first, *others), count in memory.honours(state, _persons(scene)):
        yield narrator.line(f"debrief.{name}", nation=first, count=count)
        if others:
            yield narrator.line("debrief.shared", nations=others)
    if narrator.brief:
        return
    if bluff := memory.best_bluff(state):
        if bluff is not pivot:
            line_id = "debrief.bluff" if bluff.lied else "debrief.honest_bluff"
            yield narrator.pick(line_id, remarks.facts_of(bluff))
    else:
        yield narrator.line("debrief.no_bluff")
    if mind and mind.heeds:
        favourite = memory.favourite(mind)
        line_id = "debrief.favourite" if favourite else "debrief.no_favourite"
        yield narrator.pick(line_id, {"faction": favourite})


def _winners(narrator: Narrator, scene: Scene) -> Iterator[Line]:
    assert scene.state.winner is not None
    person, members = _persons(scene), MEMBERS[scene.state.winner]
    people = [nation for nation in members if nation not in scene.seating.computer]
    if not people:
        yield narrator.line("debrief.computer")
    elif all(nation in scene.names for nation in people):
        alone = person[people[0]] is person[people[-1]]
        facts = {"nation": people[0], "ally": people[-1]}
        yield narrator.pick("debrief.winner" if alone else "debrief.winners", facts)


def _persons(scene: Scene) -> dict[Nation, Nation]:
    """For each nation, the first that the same person plays."""
    first: dict[str, Nation] = {}
    return {
        one: first.setdefault(scene.names[one].casefold(), one) if one in scene.names else one
        for one in NATIONS
    }
