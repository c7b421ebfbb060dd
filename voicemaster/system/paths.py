"""Where things are kept, in a checkout and in an installed copy."""

from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]
_INSTALLED = (_PACKAGE / "data").is_dir()


def data_dir() -> Path:
    """The folder that holds lines/, models/catalogue.toml and config.toml."""
    return _PACKAGE / "data" if _INSTALLED else _PACKAGE.parent


def user_dir() -> Path:
    return platformdirs.user_data_path("voicemaster", appauthor=False)


def models_dir() -> Path:
    return user_dir() / "models" if _INSTALLED else data_dir() / "models"


def default_state_dir() -> Path:
    return user_dir() / "state"


def user_config() -> Path:
    return platformdirs.user_config_path("voicemaster", appauthor=False) / "config.toml"
