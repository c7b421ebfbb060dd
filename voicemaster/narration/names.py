"""People's names, as they must be said for the table to tell them apart by ear."""

import re
import unicodedata
from collections.abc import Collection, Mapping

from voicemaster.narration.nouns import NAME, Forms, Nouns
from voicemaster.rules.cards import Nation

Names = Mapping[Nation, str]
_SENTENCE_END = re.compile(r"[.!?…]+(?=[»”\"]?(\s|$))")


def called(nation: Nation, names: Names, nouns: Nouns, bare: bool = False) -> str:
    """The name, with its nation if it could be mistaken, unless the line gives that: `bare`."""
    name, own = names[nation], nouns.nations[nation]
    if not any(map(str.isalnum, name)):  # no voice can say a picture
        return f"{_SENTENCE_END.sub('', name)} {own.get('name', own['the'])}".strip()
    others = [other for other in names.values() if other.casefold() != name.casefold()]
    others += nouns.aliases(but=nation)
    mistakable = not bare and _sound(name, nouns) in {_sound(other, nouns) for other in others}
    form = _with_nation(nouns.person.alike, own) if mistakable else NAME
    return form.replace(NAME, _SENTENCE_END.sub("", name))


def forms_of(nation: Nation, names: Names, nouns: Nouns, among: Collection[Nation]) -> Forms:
    """A person who holds two of the nations `among` is not known by name alone."""
    name, person, own = names[nation].casefold(), nouns.person, nouns.forms("nations", nation)
    if sum(names.get(other, "").casefold() == name for other in among) > 1:
        forms = own | person.two_nations
    elif person.elides and person.elides.match(name):
        forms = person.forms | person.elided
    else:
        forms = person.forms or own
    return {
        key: _with_nation(one, own) if isinstance(one, str) else one for key, one in forms.items()
    }


def _with_nation(form: str, own: Forms) -> str:
    return re.sub(r"\{(\w+)\}", lambda slot: str(own.get(slot[1], own["the"])), form)


def _sound(name: str, nouns: Nouns) -> str:
    """A rough phonetic key: the same for Mark and Marc, or for two Sams with other pictures."""
    key = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))
    for spelling, sound in nouns.person.sounds:
        key = spelling.sub(sound, key)
    return key
