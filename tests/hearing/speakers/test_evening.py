import pytest

from tests.support.voices import said, table
from voicemaster.hearing.speakers import Voices
from voicemaster.hearing.speakers.evening import EVENING, FILE, keep, recall
from voicemaster.rules.cards import Nation
from voicemaster.system.errors import BadInput

VOICES = table(usa="ann", uk="bob").learn(Nation.UK, said("eve"))
NOW = 1_800_000_000.0


@pytest.mark.parametrize("later", [60, EVENING - 1, -600])
def test_prints_survive_a_restart_in_a_private_file(tmp_path, later):
    keep(tmp_path, VOICES, NOW)
    assert recall(tmp_path, NOW + later) == (VOICES, NOW)
    assert (tmp_path / FILE).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("later", [EVENING, -EVENING])
def test_they_do_not_outlast_the_evening(tmp_path, later):
    keep(tmp_path, VOICES, NOW)
    assert not recall(tmp_path, NOW + later)[0] and not any(tmp_path.iterdir())


def test_forgetting_leaves_nothing_even_after_a_power_cut(tmp_path):
    keep(tmp_path, VOICES, NOW)
    (tmp_path / f".{FILE}.0a1b2c3d.new").write_bytes((tmp_path / FILE).read_bytes())
    keep(tmp_path, Voices(), NOW)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:900],
        lambda data: b"\xff" + data,
        lambda data: data.replace(b'"vector":[', b'"vector":[1,'),
        lambda data: data.replace(b'"seconds":4.0', b'"seconds":0'),
        lambda data: data.replace(b'"support":4.0', b'"support":0'),
        lambda data: data.replace(b'"support":4.0', b'"support":NaN'),
    ],
)
def test_a_damaged_file_is_reported_once_and_never_quoted(tmp_path, damage):
    keep(tmp_path, VOICES, NOW)
    (tmp_path / FILE).write_bytes(damage((tmp_path / FILE).read_bytes()))
    with pytest.raises(BadInput, match="damaged") as refusal:
        recall(tmp_path, NOW)
    assert "vector" not in str(refusal.value) and refusal.value.__suppress_context__
    assert not recall(tmp_path, NOW)[0]


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BadInput, match=FILE):
        keep(tmp_path / "file" / "state", VOICES, NOW)
