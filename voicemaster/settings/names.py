"""People's names, which are users' text wherever they come from."""

import unicodedata

from voicemaster.system.errors import BadInput

MAX_NAME = 40  # characters
# Controls, and the marks that would reorder the sentence around a name.
_UNFIT = {"Cc", "Cs"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def clean(text: str) -> str:
    """The name as she keeps it; empty for none."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > MAX_NAME:
        cause = f"has {len(name)} characters, and the most is {MAX_NAME}"
        raise BadInput(f"the name {name[:MAX_NAME]!r}…", cause, "Shorten it.")
    if any(
        unicodedata.category(char) in _UNFIT or unicodedata.bidirectional(char) in _REORDERING
        for char in name
    ):
        raise BadInput(f"the name {name!r}", "holds a control character", "Type it again.")
    return name if any(map(_shows, name)) else ""


def given(text: str) -> str:
    """A name that has just been given, and may be refused where a stored one must open."""
    if text.strip() and not clean(text):
        raise BadInput(f"the name {text!a}", "has nothing to say or see", "Type it in letters.")
    return clean(text)


def _shows(char: str) -> bool:
    blank = any(word in unicodedata.name(char, "") for word in ("FILLER", "BLANK"))
    return unicodedata.category(char)[0] in "LNPS" and not blank
