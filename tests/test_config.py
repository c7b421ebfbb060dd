import tomllib

import pytest

from voicemaster.rules.state import Rules
from voicemaster.settings.config import Config, load_config
from voicemaster.system import paths
from voicemaster.system.errors import BadInput, printable


def written(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "mine.toml"
    path.write_bytes(text.encode(encoding))
    return path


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
