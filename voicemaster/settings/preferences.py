"""What was set in play, laid between the config file and the flags, and kept for next time."""

import contextlib
import json
import os
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from voicemaster.settings.config import Config, override
from voicemaster.system import writing
from voicemaster.system.errors import BadInput
from voicemaster.system.files import read_text

FILE = "preferences.json"
Value = bool | float | str


class Preference(NamedTuple):
    """A value, and what the config file said when it was chosen. The first release kept two."""

    value: Value
    over: Value
    written: bool = True  # the file gave `over` itself, and did not leave it to the default
    file: str | None = None  # that of --config, or "" for the user's own


class Preferences:
    """Keys are dotted. A preference gives way to a config file that says something new.

    If that is the file under which it was chosen, it lapses. Another file hides it for that run.
    """

    def __init__(
        self,
        filed: Config,
        flags: Mapping[str, Any] | None = None,
        keep: bool = True,
        file: Path | None = None,
    ) -> None:
        """`filed` is the config from `file`, without flags. Unless they `keep`, none is touched."""
        self.flags = {key: value for key, value in (flags or {}).items() if value is not None}
        self.configured = override(filed, self.flags)
        self.damaged: Path | None = None  # the file, wherever it now is, if some of it was lost
        self._filed, self._file = filed, str(file.resolve()) if file else ""
        self._path = self.configured.state_path / FILE if keep else None
        self._stored = self._read(self._path) if self._path else {}
        self._set = {key: one.value for key, one in self._stored.items() if self._holds(key, one)}
        self.config = override(filed, self._set | self.flags)

    def settle(self) -> None:
        """Once the state folder is ours: keep the names that flags gave, and drop what lapsed."""
        before = self._stored
        self._stored = {
            key: self._chosen_now(key, one.value) if key in self._set and one.file is None else one
            for key, one in before.items()
            if key in self._set or one.file != self._file
        }
        names = {key: name for key, name in self.flags.items() if key.startswith("players.")}
        if names or self.damaged or self._stored != before:
            self.set(names)

    def chosen(self, key: str) -> bool:
        """Whether a flag or the table asked for it."""
        return key in self.flags or key in self._set

    def set(self, values: Mapping[str, Value]) -> bool:
        """Whether they will outlast a restart."""
        self.config = override(self.config, values)
        self._set |= values
        self._stored |= {key: self._chosen_now(key, value) for key, value in values.items()}
        if self._path is None:
            return True
        with contextlib.suppress(OSError):
            if self.damaged == self._path and os.path.lexists(self._path):
                self.damaged = writing.set_aside(self._path, "preferences")
            writing.replace(self._path, json.dumps(self._stored).encode())
            return True
        return False

    def _chosen_now(self, key: str, value: Value) -> Preference:
        section, _, name = key.rpartition(".")
        holder = setting(self._filed, section) if section else self._filed
        over = getattr(holder, name)
        # An empty name is a blank to fill in, and takes no one's away.
        return Preference(value, over, name in holder.model_fields_set and over != "", self._file)

    def _holds(self, key: str, then: Preference) -> bool:
        now = self._chosen_now(key, then.value)
        return now.over == then.over and (then.written or not now.written)

    def _read(self, path: Path) -> dict[str, Preference]:
        """As much as is sound: nothing in it is worth refusing to play for."""
        if not os.path.lexists(path):
            return {}
        sound = {}
        try:
            stored = TypeAdapter(dict[str, Any]).validate_json(read_text(path))
        except (BadInput, ValueError):
            self.damaged, stored = path, {}
        for key, fields in stored.items():
            try:
                one = TypeAdapter(Preference).validate_python(fields)
                override(self._filed, {key: one.value})
                sound[key] = one
            except (BadInput, ValueError):
                self.damaged = path
        return sound


def setting(config: Config, key: str) -> Any:
    return reduce(getattr, key.split("."), config)
