"""The one policy: chances become act, ask or ignore, by what a mistake would cost."""

from voicemaster.language.context import Context
from voicemaster.language.intents import Risk, intent_of, is_harmless
from voicemaster.language.meanings import Meaning, Reply, Steer
from voicemaster.listening.decision import Act, Ask, Decision, Ignore, Why
from voicemaster.rules.moves import DENUNCIATIONS, NAMINGS, VERDICTS, Move
from voicemaster.understanding.parse import Address, Candidate, Parse, Stance

# What acting wrongly costs, where missing a command costs 1.
COST = {Risk.HARMLESS: 0.5, Risk.REQUEST: 1.5, Risk.MOVE: 2.0, Risk.GRAVE: 4.0}
ASK = 0.3  # the chance from which a question is worth the interruption
_RIVALS = 6  # candidates whose first step is weighed
_WHY = {Stance.ASKED: Why.QUESTION, Stance.DENIED: Why.DENIAL}


def decide(parse: Parse, context: Context, typed: bool = False) -> Decision:
    """Typed words need no name."""
    text, addressed = parse.text, parse.address is Address.FIRST
    firsts = dict.fromkeys(one.steps[0] for one in parse.candidates[:_RIVALS])
    chances = {step: _chance(parse, (step,), context) for step in firsts}
    if any(chances.get(one, 0) >= ASK for one in DENUNCIATIONS):
        chances.pop(Move.DENOUNCE, None)  # it is their first half, and no rival
    likely = sorted((one for one in chances if chances[one] >= ASK), key=lambda one: -chances[one])
    nothing = Ignore(_WHY.get(parse.stance, Why.TALK), addressed, text=text)
    if not likely:
        return nothing
    step = next(filter(context.takes, likely), likely[0])
    best = next(one for one in parse.candidates if one.steps[0] == step)
    repeated = step == context.doubted  # after "Did you say…?", that is as good as a yes
    sure = repeated or chances[step] >= _bar(step)
    named = addressed or (parse.address is Address.LAST and is_harmless(step))
    named = named or (repeated and not context.strict)
    for_her = typed or named
    counts = context.takes if for_her else context.asks
    others = (
        one for one in filter(counts, likely) if _plain(one, context) != _plain(step, context)
    )
    close = not is_harmless(step) and any(chances[step] - chances[one] < ASK for one in others)

    def ignore(why: Why) -> Ignore:
        return Ignore(why, addressed, step, text=text) if sure else nothing

    if not context.takes(step):
        # She tells a table that it is ahead of her only for a set phrase.
        return ignore(Why.NOT_NOW) if for_her or best.exact or step is Move.DONE else nothing
    if best.actor and best.actor not in context.voices(step)[:1]:
        return ignore(Why.NOT_YOUR_CALL)
    if _replaces_claim(step, context) and not named and best.shared:
        return ignore(Why.NEEDS_NAME)
    if not for_her and not _stands_alone(best, context):
        # It may be the responder's decision, or an ally's view.
        worth_asking = step in (*VERDICTS, Reply.FOLLOW) and context.asks(step)
        worth_asking = worth_asking or (_replaces_claim(step, context) and not best.exact)
        if context.strict or not worth_asking:
            return ignore(Why.NEEDS_NAME)
    elif sure and not close:
        return _act(parse, best, context, for_her)
    # She does not question a question, or the answer to one.
    if is_harmless(step) or step in (Reply.YES, Reply.NO):
        return nothing
    rivals = (one for one in likely if context.takes(one) and not is_harmless(one))
    return Ask(tuple(dict.fromkeys(_plain(one, context) for one in rivals)), text=text)


def needs_name(meaning: Meaning, context: Context) -> bool:
    """Whether, spoken, it counts only after her name, however it is put."""
    return context.strict or _replaces_claim(meaning, context) or not context.asks(meaning)


def _stands_alone(candidate: Candidate, context: Context) -> bool:
    step, more = candidate.steps[0], candidate.steps[1:]
    if step is Steer.UNDO and not context.strict:  # "no!", or "no wait, pass"
        return (context.window and candidate.exact) or (bool(more) and isinstance(more[0], Move))
    return not (candidate.shared or needs_name(step, context))


def _act(parse: Parse, best: Candidate, context: Context, for_her: bool) -> Act:
    """As many steps as she is sure of."""
    steps, after = best.steps[:1], context.after(best.steps[0])
    for step in best.steps[1:]:
        unsure = _chance(parse, (*steps, step), context) < _bar(step)
        if unsure or (not for_her and not after.asks(step)):
            break
        steps, after = (*steps, step), after.after(step)
    return Act(
        steps,
        left=best.left if steps == best.steps else (),
        relayed=best.actor is not None,
        late=best.late,
        by_suit=best.by_suit,
        text=parse.text,
    )


def _chance(parse: Parse, steps: tuple[Meaning, ...], context: Context) -> float:
    """That the words begin with these steps."""
    wanted = [_plain(step, context) for step in steps]
    return sum(
        one.chance
        for one in parse.candidates
        if [_plain(step, context) for step in one.steps[: len(steps)]] == wanted
    )


def _bar(step: Meaning) -> float:
    """The chance from which acting costs less than not."""
    cost = COST[intent_of(step).risk]
    return cost / (cost + 1)


def _plain(step: Meaning, context: Context) -> Meaning:
    return context.advised if step is Reply.FOLLOW and context.advised else step


def _replaces_claim(step: Meaning, context: Context) -> bool:
    return (context.under or context).prompt == "verdict" and step in NAMINGS
