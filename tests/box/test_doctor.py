import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from tests.support.command import run
from voicemaster.audio.samples import RATE
from voicemaster.box.doctor import checks, folders, playback, room
from voicemaster.cli.doctor import app
from voicemaster.frontends.voice.sound_check import load_words
from voicemaster.language.context import Context
from voicemaster.listening.words import decide_typed
from voicemaster.models import arrays
from voicemaster.settings.config import languages, load_config
from voicemaster.system import paths
from voicemaster.system.errors import BadInput
from voicemaster.understanding.phrases import load_phrases

FIGURES = {
    "noise": -60,
    "level": -25,
    "echo": -15,
    "echo_left": -45,
    "echo_delay_ms": 90,
    "can_interrupt": True,
    "answers": [{"expected": "capture", "heard": "i capture it", "meaning": "capture"}],
}


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1] / "support" / "usb_card"))
    monkeypatch.setenv("USB_CARD", str(tmp_path))
    monkeypatch.setattr(paths, "models_dir", lambda: tmp_path / "models")
    (config := tmp_path / "c.toml").write_text('[devices]\nmicrophone="usb"\nspeaker="usb"')
    return lambda *flags: CliRunner().invoke(app, ["--config", str(config), *map(str, flags)])


def test_a_sound_machine_passes_and_nothing_is_created(doctor, model_dir, tmp_path):
    (tmp_path / "microphone").touch()
    (tmp_path / "speaker").touch()
    result = doctor("--no-sound", "--model", model_dir, "--state-dir", tmp_path / "new")
    assert result.exit_code == 0, result.output
    for check in ("vosk", "model", "vocabulary", "state", "microphone", "speaker", "voice"):
        assert ["ok", check] in [line.split()[:2] for line in result.stdout.splitlines()]
    assert not (tmp_path / "new").exists()


def test_every_fault_comes_with_its_remedy(doctor, tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text("raise RuntimeError('no eSpeak')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    result = doctor("--json", "--lang", "fr", "--state-dir", tmp_path / "c.toml" / "games")
    report = json.loads(result.stdout)
    failed = {c["check"]: c["remedy"] for c in report["checks"] if c["status"] == "failed"}
    assert failed.keys() == {"pyttsx3", "model", "state", "microphone", "speaker", "voice"}
    assert all(failed.values())
    assert "install vosk-model-small-fr" in failed["model"] and "espeak-ng" in failed["voice"]
    assert result.exit_code == 1 and not report["ok"] and report["sound_check"] is None


@pytest.mark.parametrize(
    ("check", "model", "setting"),
    [("voice prints", "speaker_dir", "voices"), ("whisper", "whisper_dir", "second_opinion")],
)
def test_a_model_that_she_can_do_without_is_a_warning_if_missing_or_damaged(
    doctor, tmp_path, request, check, model, setting
):
    def found():
        report = json.loads(doctor("--json", "--no-sound").stdout)
        return next(one for one in report["checks"] if one["check"] == check)

    installed, missing = request.getfixturevalue(model), found()
    weights = shutil.copytree(installed, tmp_path / "models" / installed.name) / arrays.FILE
    assert found()["status"] == "ok"
    data = weights.read_bytes()
    weights.write_bytes(data[:2_000_000] + bytes(8) + data[2_000_008:])
    damaged = found()
    for one in (missing, damaged):
        assert one["status"] == "warning" and f"install {installed.name}" in one["remedy"]
    assert "damaged" in damaged["detail"]
    (tmp_path / "c.toml").write_text(f"[hearing]\n{setting} = false")
    assert found()["status"] == "skipped"


def test_a_model_for_another_language_fails_the_vocabulary_check(model_dir):
    _, model = checks.model(load_config(flags={"hearing.model": model_dir}))
    assert checks.words(model, load_phrases("fr")).status == "failed"


@pytest.mark.parametrize(
    ("change", "warnings"),
    [
        ({}, []),
        ({"noise": -30}, ["noise", "level"]),
        ({"level": -50}, ["level"]),
        ({"level": -3}, ["level"]),
        ({"noise": -100, "level": None, "answers": []}, ["noise", "level"]),
        ({"can_interrupt": False}, ["echo"]),
        ({"answers": [{"expected": "undo", "heard": "and do", "meaning": None}]}, ["heard"]),
    ],
)
def test_the_figures_of_a_sound_check_are_judged(change, warnings):
    findings = [finding for finding in room.judge(FIGURES | change) if finding.status != "ok"]
    assert [finding.check for finding in findings] == warnings
    assert all(finding.remedy for finding in findings)


@pytest.mark.parametrize("language", languages())
def test_what_she_asks_for_means_what_she_expects(language):
    asks = load_words(load_config(flags={"language": language})).ask
    texts = [(ask.say.partition(":")[2], Context(ask.prompt)) for ask in asks]
    found = [decide_typed(load_phrases(language), *text).steps[0] for text in texts]
    assert found == [ask.meaning for ask in asks] and len(found) == 3


def test_a_broken_file_of_your_own_is_refused(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "doctor.toml").write_text("intro = 3")
    with pytest.raises(BadInput, match=r"doctor\.toml"):
        load_words(load_config(flags={"lines": tmp_path}))


def test_a_low_gain_is_called_that():
    (finding,) = (f for f in room.judge(FIGURES | {"noise": -85, "level": -61}) if f.remedy)
    assert "gain is low" in finding.detail


def test_the_rate_that_works_is_found_and_then_passes(doctor, tmp_path):
    for name in ("microphone", "speaker", "any-rate"):
        (tmp_path / name).touch()

    def finding():
        report = json.loads(doctor("--json").stdout)
        return next(check for check in report["checks"] if check["check"] == "playback")

    assert "devices.rate = 48000" in finding()["remedy"]
    with (tmp_path / "c.toml").open("a") as config:
        config.write("\nrate = 48000")
    assert finding()["status"] == "ok"


def test_the_sweep_is_known_in_a_noisy_echoing_room_and_nothing_else_is():
    random = np.random.default_rng(0)
    noise = random.normal(0, 0.01, 2 * RATE)
    walls = random.normal(0, 0.06, RATE // 2) * np.exp(-np.arange(RATE // 2) / (RATE / 17))
    walls[0] = 1

    def in_the_room(sound):
        echoed = np.convolve(sound, walls) / 50
        return noise + np.pad(echoed, (3000, 2 * RATE))[: 2 * RATE]

    assert playback.holds_sweep(in_the_room(playback.sweep(RATE)))
    hum = np.sin(np.arange(2 * RATE) / 3)
    others = [in_the_room(playback.sweep(rate)) * 50 - 50 * noise for rate in (7350, 14_700)]
    assert not any(map(playback.holds_sweep, (noise, hum, noise * 0, noise[:10], *others)))


def test_folders_and_a_lock_that_are_closed_to_her_fail_with_a_remedy(tmp_path):
    for name in ("model", "lines"):
        (tmp_path / name).mkdir(mode=0)
    (tmp_path / "state").mkdir()
    (tmp_path / "state" / "lock").touch(mode=0o444)
    (config := tmp_path / "c.toml").write_text(
        'lines = "lines"\nstate_dir = "state"\nhearing.model = "model"\n'
        'devices = {microphone = "no such", speaker = "no such"}'
    )
    done = run("doctor", "--json", "--no-sound", "--config", config, unprivileged=True)
    found = {check["check"]: check for check in json.loads(done.stdout)["checks"]}
    for name, culprit in (("model", "model"), ("lines", "lines"), ("state", "state/lock")):
        assert found[name]["status"] == "failed" and "permissions" in found[name]["remedy"]
        assert str(tmp_path / culprit) in found[name]["detail"]


def test_your_files_that_go_unread_and_phrases_that_clash_are_named(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "mine.rtf").write_text("{}")
    (tmp_path / "en" / "phrases.toml").write_text('[phrases]\npass = ["capture"]')
    (tmp_path / "en" / "PRONOUNCE.TOML.txt").write_text("[words]\nCuba = 3")
    findings, phrases = folders.lines(load_config(flags={"lines": tmp_path}))
    assert phrases and all(finding.status == "warning" and finding.remedy for finding in findings)
    for culprit in ("mine.rtf", "capture", "PRONOUNCE.TOML.txt"):
        assert any(culprit in finding.detail for finding in findings), findings
