"""The secret in the page's address. It is kept in the state folder, for its owner's eyes only."""

import contextlib
import hmac
import re
import secrets
from pathlib import Path

from voicemaster.system import writing
from voicemaster.system.errors import BadInput

# 100 bits, with no characters that look alike, since a television's address is typed by hand.
ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
LENGTH = 20


class Secret:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "web-secret"
        self._value = ""

    @property
    def value(self) -> str:
        """Empty if there is none. Read each time, as another process may have renewed it."""
        with contextlib.suppress(OSError), self.path.open("rb") as file:
            saved = file.read(100).decode("ascii", errors="replace").strip()
            if re.fullmatch(f"[{ALPHABET}]{{{LENGTH}}}", saved):
                self._value = saved
        return self._value

    def kept(self) -> str:
        """The value, made and saved if need be."""
        if not self.value:
            self.renew()
        return self.value

    def admits(self, offered: str) -> bool:
        value = self.value
        return bool(value) and hmac.compare_digest(offered.encode(errors="replace"), value.encode())

    def renew(self) -> None:
        """If it cannot be saved, raise BadInput. It then serves as long as none is on disk."""
        self._value = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
        try:
            writing.replace(self.path, f"{self._value}\n".encode())
        except OSError as error:
            cause = f"the phone page's secret cannot be saved ({error.strerror})"
            remedy = "Make that folder writable, or choose another with --state-dir."
            raise BadInput(self.path, cause, remedy) from None
