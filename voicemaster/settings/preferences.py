"""What was set in play, laid between the config file and the flags, and kept for next time."""

import contextlib
import json
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from voicemaster.settings.config import Config, override
from voicemaster.system import writing
from voicemaster.system.errors import BadInput
from voicemaster.system.files import read_text

FILE = "preferences.json"
Value = bool | float | str


class Preferences:
    """Keys are dotted. Each value is kept with the config file's at the time, and lapses when
    that changes, so that editing the file always works.
    """

    def __init__(
        self, filed: Config, flags: Mapping[str, Any] | None = None, keep: bool = True
    ) -> None:
        """`filed` is the config without the flags. Unless they `keep`, no file is touched."""
        self.flags = {key: value for key, value in (flags or {}).items() if value is not None}
        self.configured = override(filed, self.flags)
        self._filed = filed
        self._path = self.configured.state_path / FILE if keep else None
        stored = self._read(self._path) if self._path else {}
        self._set = {key: now for key, (now, over) in stored.items() if self._holds(key, now, over)}
        self.config = override(filed, self._set | self.flags)
        self._lapsed = len(self._set) < len(stored)

    def settle(self) -> None:
        """Once the state folder is ours: keep the names that flags gave, and drop what lapsed."""
        names = {key: name for key, name in self.flags.items() if key.startswith("players.")}
        if names or self._lapsed:
            self.set(names)

    def chosen(self, key: str) -> bool:
        """Whether a flag or the table asked for it."""
        return key in self.flags or key in self._set

    def set(self, values: Mapping[str, Value]) -> bool:
        """Whether they will outlast a restart."""
        self.config = override(self.config, values)
        self._set |= values
        if self._path is None:
            return True
        stored = {key: (value, setting(self._filed, key)) for key, value in self._set.items()}
        with contextlib.suppress(OSError):
            writing.replace(self._path, json.dumps(stored).encode())
            return True
        return False

    def _holds(self, key: str, value: Value, over: Value) -> bool:
        try:
            override(self._filed, {key: value})
            return bool(setting(self._filed, key) == over)
        except (BadInput, AttributeError):
            return False

    @staticmethod
    def _read(path: Path) -> dict[str, tuple[Value, Value]]:
        # She wrote the file herself, and nothing in it is worth refusing to play for.
        try:
            text = read_text(path)
            return TypeAdapter(dict[str, tuple[Value, Value]]).validate_json(text)
        except (BadInput, ValidationError):
            return {}


def setting(config: Config, key: str) -> Any:
    return reduce(getattr, key.split("."), config)
