"""The real session, voice and workers, on a stand-in for a USB speakerphone."""

import threading
import time
from pathlib import Path

import pytest

from tests.support.table import Sit, phrases_for
from voicemaster.audio.samples import from_pcm, level
from voicemaster.frontends.voice import VoiceFrontend, ear_thread, frontend
from voicemaster.hearing.recogniser import SpeechModel
from voicemaster.listening.listener import Listener
from voicemaster.listening.vocabulary import Vocabulary
from voicemaster.models import install
from voicemaster.synthesis import synthesiser
from voicemaster.system import paths
from voicemaster.system.errors import BadInput

SETTINGS = {
    "devices": {"microphone": "jabber", "speaker": "jabber"},
    "voice": {"engine": "pyttsx3", "speed": 2.0},
}


@pytest.fixture(autouse=True)
def usb(tmp_path, monkeypatch, speaker_dir, whisper_dir):
    def offline(language, folder):
        if folder:
            return Path(folder)
        raise BadInput("the model", "could not be downloaded", "Install it from a zip.")

    monkeypatch.setattr(frontend, "speech_model", offline)
    monkeypatch.setattr(paths, "models_dir", lambda: tmp_path / "models")
    (tmp_path / "models").mkdir()
    for model in (speaker_dir, whisper_dir):
        (tmp_path / "models" / model.name).symlink_to(model)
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


def ids(sit):
    return [line.id for line in said(sit)]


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


@pytest.fixture(scope="module")
def english(model_dir):
    """It takes seconds to build."""
    return Vocabulary(SpeechModel(model_dir), phrases_for("en"))


@pytest.fixture
def listeners(usb, monkeypatch, english):
    """Real ones, each of which calls `trouble` before it decodes."""

    class Troubled(Listener):
        built: list = []  # noqa: RUF012

        def __init__(self, asked_for, *models):
            super().__init__(english, *models)
            model, phrases = asked_for
            self.folder, self.language, self.blocks = model.folder, phrases.language, 0
            self.built.append(self)

        def trouble(self):
            pass

        def feed(self, *arguments):
            self.trouble()
            self.blocks += 1
            return super().feed(*arguments)

    (usb / "microphone").touch()
    monkeypatch.setattr(frontend, "Listener", Troubled)
    monkeypatch.setattr(frontend, "Vocabulary", lambda *asked_for: asked_for)
    return Troubled


def test_a_fault_in_decoding_is_logged_and_a_new_listener_takes_over(
    listeners, sit_down, model_dir, caplog
):
    sit, front = sit_down(hearing={"model": str(model_dir)})
    listeners.built[0].trouble = lambda: 1 / 0
    until(sit, lambda: listeners.built[1:] and listeners.built[1].blocks)
    assert "ZeroDivisionError" in caplog.text
    assert "notice.microphone_back" in ids(sit) and "notice.no_speaker" not in ids(sit)
    assert front.healthy()


def test_decoding_that_keeps_failing_is_announced_and_so_is_its_return(
    listeners, sit_down, model_dir, monkeypatch
):
    monkeypatch.setattr(ear_thread, "RETRY_SECONDS", 0.5)
    monkeypatch.setattr(ear_thread, "CALM_SECONDS", 1)
    listeners.trouble = lambda _: 1 / 0
    sit, front = sit_down(hearing={"model": str(model_dir)})
    until(sit, lambda: "notice.no_hearing" in ids(sit))
    assert front.level is None and sit.type("pass").heard == "pass"
    seen = len(ids(sit))
    listeners.trouble = lambda _: None
    until(sit, lambda: "notice.microphone_back" in ids(sit)[seen:])


def test_she_goes_on_speaking_while_decoding_hangs(listeners, sit_down, model_dir, monkeypatch):
    monkeypatch.setattr(ear_thread, "BACKLOG", 100)
    release = threading.Event()
    listeners.trouble = lambda _: release.wait()
    sit, front = sit_down(hearing={"model": str(model_dir)})
    until(sit, lambda: "notice.no_hearing" in ids(sit) and sit.updates[-1].waiting)
    assert not front.healthy()  # so a box's watchdog restarts her
    release.set()


def test_another_language_needs_its_own_model_and_gets_its_own_voice(
    usb, listeners, sit_down, model_dir
):
    voice = SETTINGS["voice"] | {"name": "en-gb"}
    sit, front = sit_down(hearing={"model": str(model_dir)}, voice=voice)
    french = sit.config.model_copy(update={"language": "fr"})

    def now():
        until(sit, lambda: front._rig.renderer.engine.name and listeners.built[-1].blocks)
        listener = listeners.built[-1]
        return listener.language, listener.folder, front._rig.renderer.engine.name.split("+")[0]

    assert front.can_speak("en") and not front.can_speak("fr")
    front.change_language(french, phrases_for("fr"))
    assert now() == ("en", model_dir, "gmw/en")

    (own := usb / "models" / "own-fr").parent.mkdir(exist_ok=True)
    own.symlink_to(model_dir)
    assert front.can_speak("fr")
    front.change_language(french, phrases_for("fr"))
    until(sit, lambda: len(listeners.built) == 2)
    assert now() == ("fr", own, "roa/fr")

    front.change_language(sit.config, phrases_for("en"))
    until(sit, lambda: len(listeners.built) == 3)
    assert now() == ("en", model_dir, "gmw/en")
    sit.type("repeat")
    until(sit, lambda: sit.updates[-1].waiting)


@pytest.fixture
def with_piper(monkeypatch):
    find = synthesiser.importlib.util.find_spec
    monkeypatch.setattr(
        synthesiser.importlib.util, "find_spec", lambda name: name == "piper" or find(name)
    )


def test_with_no_network_she_starts_in_the_system_voice_and_says_how_to_get_hers(
    with_piper, sit_down, monkeypatch
):
    asked = []

    def offline(entry):
        asked.append(entry.name)
        raise BadInput(entry.name, "could not be downloaded", "Check the connection.")

    monkeypatch.setattr(install, "download", offline)
    sit_down()
    assert not asked  # the settings decline it
    sit, front = sit_down(voice={"speed": 2.0})
    until(sit, lambda: "notice.plain_voice" in ids(sit))
    assert asked == ["en_US-ljspeech-medium"] and front._rig.speaks


@pytest.mark.parametrize(
    ("model", "notice", "setting"),
    [
        ("speaker_dir", "notice.no_speaker_model", "voices"),
        ("whisper_dir", "notice.no_rescoring_model", "second_opinion"),
    ],
)
def test_she_hears_without_a_model_that_cannot_be_had_and_says_so_once(
    usb, sit_down, model_dir, monkeypatch, request, model, notice, setting
):
    def offline(entry):
        raise BadInput(entry.name, "could not be downloaded", "Check the connection.")

    monkeypatch.setattr(install, "download", offline)
    (usb / "models" / request.getfixturevalue(model).name).unlink()
    for wanted in (True, False):
        sit, front = sit_down(hearing={"model": str(model_dir), setting: wanted})
        sit.post()
        assert ids(sit).count(notice) == wanted
        assert front._rig.ear.listener
        front.close()


def test_she_says_so_when_a_change_of_language_finds_no_whisper(
    usb, listeners, sit_down, model_dir, whisper_dir, monkeypatch
):
    sit, front = sit_down(hearing={"model": str(model_dir)})
    monkeypatch.setattr(install, "download", lambda _: pytest.fail("fetched in mid-game"))
    (usb / "models" / whisper_dir.name).unlink()
    front.change_language(sit.config, phrases_for("en"))
    until(sit, lambda: listeners.built[1:] and listeners.built[1].blocks)
    until(sit, lambda: "notice.no_rescoring_model" in ids(sit))
    assert any("models install whisper" in line.text for line in said(sit))


def test_she_says_so_when_one_engine_gives_way_to_the_next(usb, with_piper, sit_down):
    (voice := usb / "models" / "en_US-x-low" / "en_US-x-low.onnx").parent.mkdir(
        parents=True, exist_ok=True
    )
    voice.touch()
    voice.with_suffix(".onnx.json").write_text('{"espeak": {"voice": "en-us"}}')
    sit, front = sit_down(voice={"speed": 2.0})
    until(sit, lambda: "notice.other_voice" in ids(sit))
    assert any("piper does not speak" in line.text for line in said(sit)) and front._rig.speaks
