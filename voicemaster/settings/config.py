"""The settings: their defaults, their limits, and the files that they come from."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
)

from voicemaster.rules.cards import CARDS, NATIONS, Nation
from voicemaster.rules.state import Rules
from voicemaster.settings import names
from voicemaster.system import paths
from voicemaster.system.errors import BadInput
from voicemaster.system.files import is_there, merge, nearest, read_toml
from voicemaster.system.streams import warn

Points = Annotated[int, Field(ge=1, le=20)]
Copies = Annotated[int, Field(ge=0, le=20)]
Name = Annotated[str, AfterValidator(names.clean)]
Strength = Literal["easy", "medium", "hard"]
_MEANT = re.compile(r"config(\.(toml|tml|txt|rtf|docx?|odt|ini|cfg|conf|ya?ml|json))*", re.I)


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, strict=True, allow_inf_nan=False, defer_build=True
    )


class StackSettings(Section):
    weapons: Copies = 2
    files: Copies = 2
    merchandise: Copies = 2
    counter_spy: Copies = 2


class RuleSettings(Section):
    reputation: Points = 3
    max_reputation: Points = 3
    capture_points: Copies = 3
    weapons_to_win: Points = 3
    files_to_win: Points = 3
    ultimatum_turn: Annotated[int, Field(ge=1, le=1000)] = 41
    stack: StackSettings = Field(default_factory=StackSettings)

    def as_rules(self) -> Rules:
        return Rules(
            reputation=self.reputation,
            max_reputation=max(self.max_reputation, self.reputation),
            capture_points=self.capture_points,
            weapons_to_win=self.weapons_to_win,
            files_to_win=self.files_to_win,
            ultimatum_turn=self.ultimatum_turn,
            stack=tuple(card for card in CARDS for _ in range(getattr(self.stack, card))),
        )


class PlayerSettings(Section):
    ussr: Name = ""
    uk: Name = ""
    cuba: Name = ""
    usa: Name = ""

    def named(self) -> dict[Nation, str]:
        return {nation: name for nation in NATIONS if (name := getattr(self, nation))}


class GenevieveSettings(Section):
    interventions: bool = True
    brief: bool = False


class ComputerSettings(Section):
    strength: Strength = "medium"


class PaceSettings(Section):
    window: Annotated[float, Field(ge=0, le=10)] = 1.0
    reminder: Annotated[float, Field(ge=1, le=86_400)] = 60.0
    sleep: Annotated[float, Field(ge=1, le=86_400)] = 900.0


class HearingSettings(Section):
    model: str = ""
    strict: bool = False
    voices: bool = True
    second_opinion: bool = True
    keep_misses: bool = True
    echo_cancelling: Literal["auto", "hardware", "off"] = "auto"


class VoiceSettings(Section):
    engine: Literal["auto", "piper", "pyttsx3"] = "auto"
    name: str = ""
    speed: Annotated[float, Field(ge=0.5, le=2)] = 1.0
    volume: Annotated[float, Field(ge=0.1, le=1)] = 0.8
    cache_mb: Annotated[int, Field(ge=1, le=2000)] = 40

    @property
    def system_name(self) -> str:
        """The name, unless it is a Piper voice's, such as en_GB-cori-high."""
        return "" if re.match(r"[a-z]{2}_[A-Z]{2}-", self.name) else self.name


class DeviceSettings(Section):
    microphone: str = ""
    speaker: str = ""
    rate: Literal[0, 8000, 16000, 22050, 32000, 44100, 48000, 96000] = 0


class WebSettings(Section):
    enabled: bool = False
    host: str = "0.0.0.0"
    port: Annotated[int, Field(ge=0, le=65_535)] = 8062


class Config(Section):
    language: Annotated[str, StringConstraints(to_lower=True)] = "en"
    lines: str = ""
    state_dir: str = ""
    rules: RuleSettings = Field(default_factory=RuleSettings)
    players: PlayerSettings = Field(default_factory=PlayerSettings)
    genevieve: GenevieveSettings = Field(default_factory=GenevieveSettings)
    computer: ComputerSettings = Field(default_factory=ComputerSettings)
    pace: PaceSettings = Field(default_factory=PaceSettings)
    hearing: HearingSettings = Field(default_factory=HearingSettings)
    voice: VoiceSettings = Field(default_factory=VoiceSettings)
    devices: DeviceSettings = Field(default_factory=DeviceSettings)
    web: WebSettings = Field(default_factory=WebSettings)

    @property
    def state_path(self) -> Path:
        return Path(self.state_dir) if self.state_dir else paths.default_state_dir()

    @property
    def own_lines(self) -> Path | None:
        return Path(self.lines) if self.lines else None


def load_config(file: Path | None = None, flags: dict[str, Any] | None = None) -> Config:
    """Lay `file` (else the user's own) over config.toml, then `flags` by dotted key.

    A flag whose value is None was not given.
    """
    shipped, settings = paths.data_dir() / "config.toml", {}
    if shipped.exists():
        # It lists every default. Leaving those out shows which settings a user has written.
        settings = _read(shipped).model_dump(exclude_defaults=True)
    if own := file or _own_file():
        merge(settings, _read(own).model_dump(exclude_unset=True))
    return _with_flags(settings, flags or {})


def _read(path: Path) -> Config:
    layer = read_toml(path)
    _validate(layer, path)
    _anchor_folders(layer, path.parent)
    return _validate(layer, path)


def _own_file() -> Path | None:
    """The user's config.toml, also under the names that editors give it. None is passed over."""
    right = paths.user_config()
    found = is_there(right)
    alike = [path for path in sorted(right.parent.glob("*")) if _MEANT.fullmatch(path.name)]
    readable = (path for path in alike if path.suffix.lower() in ("", ".toml", ".txt"))
    own = right if found else next(readable, None)
    for path in alike:
        if own and path.exists() and path.samefile(own):
            if own != right:
                warn(f"{path} is read as your settings. Its proper name is {right.name}.")
        else:
            warn(f"{path} is not read. Put its settings in {right.name}, as plain text.")
    return own


def override(config: Config, values: Mapping[str, Any]) -> Config:
    """The same, with these values by dotted key."""
    return _with_flags(config.model_dump(), values) if values else config


def _with_flags(settings: dict[str, Any], flags: Mapping[str, Any]) -> Config:
    for key, value in flags.items():
        if value is not None:
            section, _, name = key.rpartition(".")
            layer = {name: str(value) if isinstance(value, Path) else value}
            merge(settings, {section: layer} if section else layer)
    return _validate(settings, "the command line")


def languages() -> list[str]:
    """The built-in languages: a new one is a new folder."""
    found = (paths.data_dir() / "lines").glob("*/phrases.toml")
    return sorted(path.parent.name for path in found)


def _validate(settings: dict[str, Any], source: object) -> Config:
    try:
        config = Config.model_validate(settings)
    except BadInput as error:
        raise BadInput(source, f"{error.thing} {error.cause}", error.remedy) from None
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        if first["type"] == "extra_forbidden":
            guess = nearest(key, _keys(Config, isinstance(first["input"], dict)))
            raise BadInput(source, f"there is no setting {key}", f"Did you mean {guess}?") from None
        why = "should be a [section]" if first["type"] == "model_type" else first["msg"]
        cause = f"{key} is {first['input']!r:.60}, but {why.replace('Input', 'it')}"
        raise BadInput(source, cause, "Correct it, or remove it to get the default.") from None
    if "language" in settings and config.language not in languages():
        cause = f"there is no language {config.language!r:.60}"
        raise BadInput(source, cause, f"Choose one of: {', '.join(languages())}.")
    return config


def _keys(model: type[BaseModel], sections: bool, prefix: str = "") -> list[str]:
    keys = []
    for name, field in model.model_fields.items():
        inner = field.annotation
        if isinstance(inner, type) and issubclass(inner, BaseModel):
            keys += [prefix + name] * sections + _keys(inner, sections, f"{prefix}{name}.")
        elif not sections:
            keys.append(prefix + name)
    return keys


def _anchor_folders(layer: dict[str, Any], base: Path) -> None:
    """A folder named in a file is found from that file, wherever the game is started."""
    for section, key in ((layer, "lines"), (layer, "state_dir"), (layer.get("hearing"), "model")):
        if section and section.get(key):
            try:
                section[key] = str((base / Path(section[key]).expanduser()).resolve())
            except (RuntimeError, ValueError):
                cause = f"{section[key]!r:.60} is not a path"
                raise BadInput(f"the setting {key}", cause, "Give the folder in full.") from None
