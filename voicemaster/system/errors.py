"""The one error that users are shown, and the way to quote their text safely."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

_REMEDIES = {
    errno.EACCES: "Check its permissions, and those of the folders above it.",
    errno.ENOSPC: "Free some space on that disk.",
    errno.EDQUOT: "Free some space on that disk.",
    errno.EROFS: "Make that disk writable, or use another.",
}
_HARMLESS = "\u00a0\u202f\u200c\u200d"  # no-break spaces, and joiners that some scripts need


class BadInput(Exception):
    """Something that the user gave us is unusable. The command line prints it and exits."""

    def __init__(self, thing: object, cause: str, remedy: str) -> None:
        super().__init__(f"{thing}: {cause.rstrip('.')}. {remedy}")
        self.thing, self.cause, self.remedy = str(thing), cause, remedy


def unusable(error: OSError, thing: object = None) -> BadInput:
    """What the system refused, with a remedy. By default `thing` is the file concerned."""
    cause = error.strerror or str(error)
    remedy = _REMEDIES.get(error.errno or 0)
    if thing := thing or error.filename:
        remedy = remedy or "Check the path, and that its disk is there."
        return BadInput(thing, f"cannot be used ({cause})", remedy)
    return BadInput("the system", cause, remedy or "`voicemaster doctor` may find the reason.")


@contextmanager
def or_unusable(thing: object = None) -> Iterator[None]:
    """What the system refuses within it is raised as BadInput."""
    try:
        yield
    except OSError as error:
        raise unusable(error, thing) from None


def printable(text: str) -> str:
    """Spell out control characters, so that a terminal shows them and never obeys them."""
    return "".join(
        char if char.isprintable() or char in _HARMLESS else ascii(char)[1:-1] for char in text
    )
