import json
import re
import shutil
import tomllib

import pytest

from voicemaster.rules.state import Rules
from voicemaster.settings.config import Config, load_config
from voicemaster.settings.preferences import Preferences, setting
from voicemaster.system import paths
from voicemaster.system.errors import BadInput, printable


def written(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "mine.toml"
    path.write_bytes(text.encode(encoding))
    return path


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The user's config folder."""
    monkeypatch.setattr(paths, "user_config", lambda: tmp_path / "config.toml")
    return tmp_path


def start(folder, file=None):
    preferences = Preferences(load_config(file), {"state_dir": folder}, file=file)
    preferences.settle()
    assert not preferences.damaged
    return preferences


def test_config_toml_lists_every_setting_with_its_default():
    shipped = tomllib.loads((paths.data_dir() / "config.toml").read_text(encoding="utf-8"))
    assert shipped == Config().model_dump()
    assert Config().rules.as_rules() == Rules()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_load_however_they_were_saved(tmp_path, encoding, newline):
    text = '# Geneviève\n[voice]\nname = "Hélène"\nspeed = 1\n'.replace("\n", newline)
    voice = load_config(written(tmp_path, text, encoding)).voice
    assert (voice.name, voice.speed, voice.volume) == ("Hélène", 1.0, 0.8)


def test_flags_beat_the_file_and_folders_are_found_from_it(tmp_path):
    path = written(tmp_path, 'language = "fr"\nstate_dir = "games"\n[web]\nport = 1')
    config = load_config(path, {"language": "EN", "web.host": "::1", "web.port": None})
    assert (config.language, config.web.host, config.web.port) == ("en", "::1", 1)
    assert config.state_path == tmp_path / "games"


def test_the_users_own_file_is_read_without_a_flag(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "user_config", lambda: written(tmp_path, "[rules]\nreputation = 5"))
    assert load_config().rules.as_rules()[:2] == (5, 5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[rules]\nreputaton = 2", "Did you mean rules.reputation?"),
        ("[rules.stack]\nweapon = 2", "Did you mean rules.stack.weapons?"),
        ("[voice]\nwindow = 2", "Did you mean pace.window?"),
        ("langauge = 'fr'", "Did you mean language?"),
        ("[rule]\nreputation = 2", "Did you mean rules?"),
        ("[rules]\nreputation = 0", "rules.reputation is 0"),
        ("[rules]\nreputation = true", "valid integer"),
        ("[pace]\nwindow = nan", "finite"),
        ("rules = 3", "should be a [section]"),
        ("language = 'de'", "en, fr"),
        ("language = fr", "line 1"),
        ('state_dir = "a\\u0000b"', "not a path"),
        ("#" * 1_000_001, "larger than 1 MB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_setting_is_named_with_its_remedy(tmp_path, text, message):
    with pytest.raises(BadInput) as error:
        load_config(written(tmp_path, text))
    assert message in str(error.value)


def test_control_characters_are_spelled_out():
    assert printable("é\x1b[2J\x9b\u202e\n") == "é\\x1b[2J\\x9b\\u202e\\n"


@pytest.mark.parametrize("name", ["config.toml.txt", "config.txt", "Config.TOML", "config"])
def test_the_users_file_is_read_under_the_name_that_an_editor_gave_it(folder, capsys, name):
    (folder / name).write_text("language = 'fr'")
    assert load_config().language == "fr"
    assert f"{name} is read as your settings" in capsys.readouterr().err


def test_a_file_that_is_meant_as_the_settings_is_never_passed_over_in_silence(folder, capsys):
    for name in ("config.toml.txt", "config.toml.rtf", "config.toml.bak", "config-fr.toml"):
        (folder / name).write_text("language = 'fr'")
    (folder / "config.toml").touch()
    assert load_config().language == "en"
    unread = re.findall(r"(\S+) is not read", capsys.readouterr().err)
    assert unread == [str(folder / "config.toml.rtf"), str(folder / "config.toml.txt")]


@pytest.mark.parametrize(
    ("key", "chosen", "default"),
    [("language", "fr", "en"), ("voice.speed", 1.3, 1.0), ("hearing.strict", True, False)],
)
def test_a_default_that_is_written_in_the_file_wins_again(folder, key, chosen, default):
    start(folder).set({key: chosen})
    (folder / "config.toml").write_text("[web]\nport = 1")
    assert setting(start(folder).config, key) == chosen
    (folder / "config.toml").write_text(f"{key} = {json.dumps(default)}")
    assert setting(start(folder).config, key) == default
    start(folder).set({key: chosen})  # and the table may overrule it once more
    assert setting(start(folder).config, key) == chosen


def test_a_run_with_another_file_erases_nothing(folder):
    start(folder).set({"players.ussr": "Ann", "language": "fr"})
    other = start(folder, written(folder, "language = 'en'\n[players]\nussr = 'Bo'"))
    other.set({"genevieve.brief": True})
    assert (other.config.players.ussr, other.config.language) == ("Bo", "en")
    again = start(folder).config
    assert (again.players.ussr, again.language, again.genevieve.brief) == ("Ann", "fr", True)


def test_a_copy_of_the_whole_config_file_takes_no_name_away(folder):
    start(folder).set({"players.ussr": "Ann"})
    shutil.copy(paths.data_dir() / "config.toml", folder)
    assert start(folder).config.players.ussr == "Ann"


def test_the_first_releases_preferences_open_and_then_give_way_like_any(folder):
    (folder / "preferences.json").write_text(
        '{"language": ["fr", "en"], "players.uk": ["Zo\\u00e9", ""], "voice.speed": [1.15, 1.0]}'
    )
    config = start(folder).config
    assert (config.language, config.players.uk, config.voice.speed) == ("fr", "Zoé", 1.15)
    (folder / "config.toml").write_text("language = 'en'")
    assert start(folder).config.language == "en"
