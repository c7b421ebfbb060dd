"""The one error that users are shown, and the way to quote their text safely."""


class BadInput(Exception):
    """Something that the user gave us is unusable. The command line prints it and exits."""

    def __init__(self, thing: object, cause: str, remedy: str) -> None:
        super().__init__(f"{thing}: {cause.rstrip('.')}. {remedy}")
        self.thing, self.cause, self.remedy = str(thing), cause, remedy


def printable(text: str) -> str:
    """Spell out control characters, so that a terminal shows them and never obeys them."""
    return "".join(
        char if char.isprintable() or char in "\u00a0\u202f" else ascii(char)[1:-1] for char in text
    )
