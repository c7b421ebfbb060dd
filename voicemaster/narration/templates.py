"""Fills in a line: {variable}, {variable.form}, and {variable:one|other} for agreement."""

import re
from collections.abc import Mapping
from typing import Any

from voicemaster.narration.names import Names, called, forms_of
from voicemaster.narration.nouns import NAME, Forms, Nouns

_SLOT = re.compile(r"\{(\w+)(?:\.(\w+))?(?::([^{}]*))?\}")
_SENTENCE_START = re.compile(r"(^|[.!?]\s)(«\s)?$")

WAYS = ("say", "type", "tap")  # how the table answers; any line may choose by it, as {by:a|b|c}
_NUMBERS = "count total turn reputation capture weapons files ussr uk cuba usa"
KINDS = {
    **dict.fromkeys(("sender", "responder", "nation", "ally", "giver", "taker"), "nations"),
    **dict.fromkeys(("faction", "rival"), "factions"),
    **dict.fromkeys(_NUMBERS.split(), "number"),
    **dict.fromkeys(("card", "claim"), "cards"),
    **dict.fromkeys(
        ("cards", "nations", "meaning", "meanings", "steps", "call", "trust", "detail"), "text"
    ),
    "by": "way",
}


def variables(template: str) -> set[str]:
    return {name for name, _, _ in _SLOT.findall(template)} - {"by"}


def flaw(template: str, allowed: frozenset[str], nouns: Nouns) -> str | None:
    """What would stop this template from rendering, if anything."""
    if not template.strip():
        return "is empty"
    if re.search(r"[{}]", _SLOT.sub("", template)):
        return "has a brace that belongs to no {variable}"
    for name, form, choices in _SLOT.findall(template):
        if name not in allowed | {"by"}:
            return f"uses {{{name}}}, but may use only: {', '.join(sorted(allowed)) or 'none'}"
        kind, options = KINDS[name], choices.count("|") + 1
        if kind in ("number", "text", "way"):
            if (
                form
                or (choices and kind == "text" and name not in ("cards", "trust"))
                or options > 3
            ):
                return f"asks {{{name}}} for a form that it does not have"
            continue
        for key in getattr(nouns, kind):
            noun = nouns.forms(kind, key)
            agree = noun.get("agree", 0)
            if form and not isinstance(noun.get(form), str):
                return f"uses {{{name}.{form}}}, but words.toml has no such form for all {kind}"
            if choices and not (isinstance(agree, int) and agree < options):
                return f"gives {{{name}}} too few choices to agree with"
    return None


def render(
    template: str,
    facts: Mapping[str, Any],
    nouns: Nouns,
    names: Names | None = None,
    personal: bool = False,
) -> str:
    """A `personal` line is said to someone, whichever of their nations it is about."""
    people = names or {}
    among = [one for one in people if not personal or one in facts.values()]

    def fill(slot: re.Match[str]) -> str:
        variable, form, choices = slot.groups()
        kind, value, name = KINDS[variable], {"by": "say", **facts}[variable], None
        if variable == "nations":
            text = nouns.listed(
                called(one, people, nouns) if one in people else str(nouns.nations[one]["the"])
                for one in value
            )
        elif kind in ("number", "text", "way"):
            text = _words(variable, value, choices, nouns)
        else:
            noun = nouns.forms(kind, value)
            if kind == "nations" and value in people:
                person, used = (
                    forms_of(value, people, nouns, among),
                    _forms_used(template, variable),
                )
                # A form that only a user's words.toml gives would not agree with a person's.
                if used <= person.keys():
                    noun, name = person, called(value, people, nouns, bool(used & {"land", "full"}))
            text = _form(noun, form, choices)
        if variable != "detail" and _SENTENCE_START.search(template, 0, slot.start()):
            text = text[:1].upper() + text[1:]
        # The name goes in last, so that it is never read as a template nor given a capital.
        return text.replace(NAME, name) if name and not choices else text

    return _SLOT.sub(fill, template)


def _forms_used(template: str, variable: str) -> set[str]:
    return {form for name, form, _ in _SLOT.findall(template) if name == variable and form}


def _form(noun: Forms, form: str | None, choices: str | None) -> str:
    return choices.split("|")[int(noun.get("agree", 0))] if choices else str(noun[form or "the"])


def _words(variable: str, value: Any, choices: str | None, nouns: Nouns) -> str:
    if KINDS[variable] == "number":
        if choices == "#":
            return str(value)
        return _choice(value, choices or "#", nouns).replace("#", nouns.number(value))
    match variable:
        case "by":
            options = (choices or "").split("|")
            return options[min(WAYS.index(value), len(options) - 1)]
        case "cards" | "trust":
            options = (choices or "#").split("|")  # none|some
            said = nouns.counted(value) if variable == "cards" else nouns.trust[str(value)]
            return options[-1 if value else 0].replace("#", said)
        case "meaning":
            return nouns.meaning(value)
        case "meanings":
            return nouns.either(value)
        case "steps":
            return nouns.each(value)
        case "call":
            return nouns.calls.get(value) or nouns.meaning(value)
    return str(value)


def _choice(number: int, choices: str, nouns: Nouns) -> str:
    """`choices` is one|many, or none|one|many."""
    options = choices.split("|")
    if len(options) == 3 and number:
        del options[0]
    first = len(options) == 3 or number in nouns.singular
    return options[0 if first else -1]
