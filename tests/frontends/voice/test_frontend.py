"""The real session, voice and workers, on a stand-in for a USB speakerphone."""

import time
from pathlib import Path

import pytest

from tests.support.table import Sit, phrases_for
from voicemaster.audio.models import NoModel
from voicemaster.audio.samples import from_pcm, level
from voicemaster.errors import BadInput
from voicemaster.frontends.voice import VoiceFrontend, frontend

SETTINGS = {
    "devices": {"microphone": "jabber", "speaker": "jabber"},
    "voice": {"engine": "pyttsx3", "speed": 2.0},
}


@pytest.fixture(autouse=True)
def usb(tmp_path, monkeypatch):
    def offline(language, folder):
        if folder:
            return Path(folder)
        raise NoModel("the model", "could not be downloaded", "Install it from a zip.")

    monkeypatch.setattr(frontend, "speech_model", offline)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2] / "support" / "usb_card"))
    monkeypatch.setenv("USB_CARD", str(tmp_path))
    (tmp_path / "speaker").touch()
    return tmp_path


@pytest.fixture
def sit_down():
    fronts = []

    def sit_down(**settings):
        sit = Sit(SETTINGS | settings, plain=True)
        fronts.append(front := VoiceFrontend(sit.session, sit.config, phrases_for("en")))
        front.start()
        return sit, front

    yield sit_down
    for front in fronts:
        front.close()


def said(sit):
    return [line for update in sit.updates for line in update.said]


def until(sit, condition):
    deadline = time.monotonic() + 60
    while sit.post() or not condition():
        assert time.monotonic() < deadline, said(sit)
        time.sleep(0.01)


def test_with_no_model_she_says_how_to_get_one_and_narrates_typed_moves(usb, sit_down):
    sit, front = sit_down()
    assert sit.type("pass").heard == "pass"
    assert any("from a zip" in line.text for line in said(sit))
    until(sit, lambda: sit.updates[-1].waiting)
    assert level(from_pcm((usb / "played").read_bytes())) > -40
    assert front.level is None and front.healthy()


def test_a_handoff_cut_by_an_unplugged_speaker_is_said_again(usb, sit_down):
    sit, _ = sit_down()
    sit.type("pass")
    (usb / "speaker").unlink()
    handoff = next(line for line in sit.type("weapons").said if line.essential)
    until(sit, lambda: "notice.no_speaker" in [line.id for line in said(sit)])
    seen = len(said(sit))
    (usb / "speaker").touch()
    until(sit, lambda: len(said(sit)) > seen)
    assert said(sit)[seen].id == "notice.speaker_back"
    assert handoff in said(sit)[seen:]


def test_with_no_engine_the_game_goes_on_in_text(usb, sit_down, monkeypatch):
    (usb / "pyttsx3.py").write_text("raise RuntimeError('no eSpeak')")
    monkeypatch.setenv("PYTHONPATH", str(usb), prepend=":")
    sit, _ = sit_down()
    assert sit.type("pass", "weapons").snapshot.turn == 2
    assert "notice.no_voice" in [line.id for line in said(sit)]
    assert sit.updates[-1].waiting


def test_a_model_folder_that_was_asked_for_and_is_broken_is_refused(usb, sit_down):
    with pytest.raises(BadInput, match="Vosk model"):
        sit_down(hearing={"model": str(usb)})
