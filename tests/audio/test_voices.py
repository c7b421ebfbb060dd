import io
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np
import pytest
import soundfile

from voicemaster.audio.samples import VOICE_RATE
from voicemaster.settings.config import load_config
from voicemaster.synthesis import renderer, synthesiser
from voicemaster.synthesis.engines import SystemEngine, choose_voice
from voicemaster.synthesis.pronounce import MAX_SENTENCE, load_pronunciation
from voicemaster.synthesis.renderer import Renderer
from voicemaster.synthesis.synthesiser import Choice, NoVoice, Synthesiser, choices, decode
from voicemaster.system import paths
from voicemaster.system.errors import BadInput

ENGLISH = load_pronunciation("en")


@pytest.fixture
def engine():
    engine = Synthesiser(Choice("en"), ENGLISH)
    yield engine
    engine.close()


@pytest.fixture
def start():
    started = []

    def start(*engines):
        changed = threading.Semaphore(0)
        started.append(made := Renderer(engines, ENGLISH.probe, 1_000_000, changed.release))
        made.start()
        made.wait()

        def until(condition):
            while not condition():
                assert changed.acquire(timeout=30)

        return made, until

    yield start
    for made in started:
        made.close()


def median_pitch(samples):
    frames = [frame for frame in np.array_split(samples, len(samples) // 1024) if frame.std() > 0.1]
    lags = [np.correlate(f, f, "full")[len(f) + 59 : len(f) + 300].argmax() + 60 for f in frames]
    return VOICE_RATE / np.median(lags)


@pytest.mark.parametrize(("language", "text"), [("en", "Lay a card now"), ("fr", "Posez une arme")])
def test_the_default_voice_is_a_woman_in_the_language(language, text, capfd):
    engine = Synthesiser(Choice(language), load_pronunciation(language))
    try:
        assert median_pitch(engine.render(text)) > 160
    finally:
        engine.close()
    assert f"/{language}" in engine.name
    assert capfd.readouterr() == ("", "")


def test_each_sentence_gets_its_own_sound_at_its_own_speed(engine):
    for _ in range(15):  # pyttsx3 races with eSpeak's own thread
        assert len(engine.render("Caught red-handed, and not for the first time.")) > 2 * VOICE_RATE
        slow, fast = (len(engine.render("Turn it over.", speed)) for speed in (0.5, 2))
        assert slow > 3 * fast


def test_an_engine_that_hangs_is_replaced_and_the_sentence_still_comes(engine, start, monkeypatch):
    made, until = start(engine)
    monkeypatch.setitem(synthesiser.RENDER_SECONDS, "pyttsx3", 0.5)
    hung = engine._child._process
    os.kill(hung.pid, signal.SIGSTOP)
    made.need([key := ("Caught.", 1.0)])
    until(lambda: made.get(key) is not None)
    assert len(made.get(key)) > 0 and hung.poll() is not None


def test_a_missing_engine_is_reported_and_taken_up_when_it_appears(
    engine, start, tmp_path, monkeypatch
):
    (tmp_path / "pyttsx3.py").write_text("raise RuntimeError('no eSpeak')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(renderer, "RETRY_SECONDS", 0.05)
    made, until = start(engine)
    assert "no eSpeak" in made.problem and "espeak-ng" in made.problem
    monkeypatch.delenv("PYTHONPATH")
    until(lambda: made.problem is None)


def test_a_broken_piper_voice_gives_way_to_the_system_voice(engine, start, tmp_path):
    made, _ = start(Synthesiser(Choice("en", model=tmp_path / "gone.onnx"), ENGLISH), engine)
    assert made.problem is None and made.engine is engine


def test_an_espeak_voice_is_named_as_espeak_names_it():
    engine = Synthesiser(Choice("en", "en-gb+f3"), ENGLISH)
    try:
        assert len(engine.render("Ready.")) and engine.name == "gmw/en+f3"
    finally:
        engine.close()


def test_pyttsx3s_macos_driver_renders_every_sentence(engine, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1] / "support" / "macos"))
    for text in ("Ready.", "Turn it over.", "Caught, and not for the first time."):
        assert len(engine.render(text)) == pytest.approx(1000 * len(text), rel=0.05)
    assert engine.name == "Samantha"


def test_pyttsx3s_windows_driver_is_not_waited_for(tmp_path, monkeypatch):
    """Its real driver, over a stand-in for COM. As in SAPI, `Speak` returns with the file done."""
    com, sapi = MagicMock(), MagicMock()
    about = {"Language": "409", "Gender": "Female", "Age": "Adult"}
    sapi.GetVoices.return_value = [
        SimpleNamespace(Id="TTS_MS_EN-US_ZIRA", GetDescription="Zira".title, GetAttribute=about.get)
    ]
    sapi.Voice.Id, sapi.Speak = "TTS_MS_EN-US_ZIRA", (tmp_path / "sentence.wav").write_text
    com.client.CreateObject.return_value = sapi
    for name in ("comtypes", "comtypes.client", "comtypes.gen", "pythoncom"):
        monkeypatch.setitem(sys.modules, name, com)
    monkeypatch.setattr("pyttsx3.init", lambda: sys.modules["pyttsx3"].Engine("sapi5"))
    windows = SystemEngine("en", "", "", tmp_path)
    monkeypatch.setattr(windows._finished, "wait", lambda _: pytest.fail("it waits in vain"))
    assert [windows.render(text, 1) for text in ("One.", "Two.")] == [b"One.", b"Two."]


def test_an_engine_has_done_its_imports_before_a_thread_waits_on_standard_input(
    engine, tmp_path, monkeypatch
):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys, threading\n"
        "def deadlock(event, arguments):\n"
        "    reading = any('listen' in thread.name for thread in threading.enumerate())\n"
        "    assert not (event == 'import' and reading), arguments[0]\n"
        "sys.addaudithook(deadlock)\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert len(engine.render("Ready.")) and len(engine.render("Turn it over."))


class OnlyProbes(Synthesiser):
    def render(self, sentence, speed=1.0):
        if sentence != ENGLISH.probe:
            raise NoVoice("it rendered only silence", "Mend it.")
        return np.ones(10, np.float32)


@pytest.mark.parametrize("spare", [True, False])
def test_an_engine_that_passes_its_probe_and_says_nothing_else_is_found_out(engine, start, spare):
    made, until = start(OnlyProbes(Choice("en"), ENGLISH), *[engine] * spare)
    made.need(keys := [("One.", 1.0), ("Two.", 1.0), ("Three.", 1.0)])
    until(lambda: made.problem or made.get(keys[-1]) is not None)
    if spare:
        assert len(made.get(keys[-1])) and "only silence" in made.given_up[0]
    else:
        assert "only silence" in made.problem


def test_a_voice_name_that_does_not_exist_is_refused(start):
    with pytest.raises(BadInput, match=r"voice\.name.*Dietrich"):
        start(Synthesiser(Choice("en", "Dietrich"), ENGLISH))


def test_a_sentence_that_renders_as_silence_is_skipped_and_she_keeps_her_voice(engine, start):
    with pytest.raises(NoVoice, match="only silence"):
        engine.render("...")
    made, until = start(engine)
    made.need([key := ("...", 1.0)])
    until(lambda: made.get(key) is not None)
    assert len(made.get(key)) == 0 and made.problem is None


def test_piper_is_chosen_when_it_and_a_voice_for_the_language_are_there(tmp_path, monkeypatch):
    (voice := tmp_path / "fr_FR-x-low" / "fr_FR-x-low.onnx").parent.mkdir()
    voice.touch()
    voice.with_suffix(".onnx.json").write_text('{"espeak": {"voice": "fr"}}')
    monkeypatch.setattr(paths, "models_dir", lambda: tmp_path)

    def engines(language, engine="auto", piper=True):
        monkeypatch.setattr(synthesiser.importlib.util, "find_spec", lambda _: piper)
        config = load_config(flags={"language": language, "voice.engine": engine})
        return [choice.engine for choice in choices(config)]

    assert engines("fr") == ["piper", "pyttsx3"]
    assert engines("en") == engines("fr", piper=None) == engines("fr", "pyttsx3") == ["pyttsx3"]
    declined = load_config(flags={"voice.engine": "pyttsx3", "voice.name": "en_GB-cori-high"})
    assert choices(declined) == [Choice("en")]
    with pytest.raises(BadInput, match="no Piper voice"):
        engines("en", "piper")
    with pytest.raises(BadInput, match="Piper is not installed"):
        engines("fr", "piper", piper=None)


def test_a_woman_is_preferred_among_the_voices_of_windows_and_macos():
    def voice(id, name, languages=(), gender=None):
        return SimpleNamespace(id=id, name=name, languages=languages, gender=gender)

    windows = [voice(f"TTS_MS_{tag}_{name}", name) for tag, name in (
        ("EN-US", "David"), ("FR-FR", "Hortense"), ("EN-US", "Zira"),
    )]  # fmt: skip
    mac = [
        voice("a", "Thomas", ["fr_FR"], "VoiceGenderMale"),
        voice("b", "Amélie", ["fr_CA"], "VoiceGenderFemale"),
    ]
    assert choose_voice(windows, "en", "").name == "Zira"
    assert choose_voice(windows, "en", "david").name == "David"
    assert choose_voice(mac, "fr", "").name == "Amélie"


def test_a_sound_is_read_by_its_header_and_trimmed():
    tone = np.sin(np.arange(44_100) / 10) / 4
    soundfile.write(aiff := io.BytesIO(), np.pad(tone, 20_000), 44_100, format="AIFF")
    assert len(decode(aiff.getvalue())) == pytest.approx(VOICE_RATE, rel=0.01)


def test_the_cache_drops_what_was_least_recently_used(start):
    class Steady(Synthesiser):
        def render(self, sentence, speed=1.0):
            return np.ones(150_000, np.float32)  # three of these fit

    made, until = start(Steady(Choice("en"), ENGLISH))
    for name in "abcad":
        made.need([key := (name, 1)])
        until(lambda key=key: made.get(key) is not None)
    assert [name for name in "abcd" if made.get((name, 1)) is not None] == ["a", "c", "d"]


@pytest.mark.parametrize(
    ("language", "text", "phonemes"),
    [
        ("en", "USSR", "juːɛsɛsɑːɹ"),
        ("en", "UK", "juːkeɪ"),
        ("en", "USA", "juːɛseɪ"),
        ("en", "Geneviève", "ʒɛnvjɛv"),
        ("en", "Genevieve", "dʒɛnɪviːv"),  # as the table is to say it, since Vosk knows this one
        ("fr", "l’URSS", "lyɛʁɛsɛs"),
        ("fr", "Geneviève", "ʒənvjɛv"),
        ("fr", "États-Unis", "etazyni"),
    ],
)
def test_names_get_their_proper_phonemes(language, text, phonemes):
    pronunciation = load_pronunciation(language)
    command = ["espeak-ng", "-q", "--ipa", "-v", pronunciation.espeak]
    ipa = subprocess.check_output(command + pronunciation.sentences(text), text=True)
    assert "".join(char for char in ipa if char not in "ˈˌ- \n") == phonemes


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Caught. Hand it over! Well?", ["Caught.", "Hand it over!", "Well?"]),
        ("Dites « non ! » Ensuite, jouez.", ["Dites non !", "Ensuite, jouez."]),
        ('Say "no." Then wait 1.5 s.', ["Say no.", "Then wait 1.5 s."]),
        ("[[h@loU]] <b>", ["h@loU b"]),
        ("… !", []),
    ],
)
def test_a_line_is_split_into_plain_sentences(text, sentences):
    assert ENGLISH.sentences(text) == sentences


@pytest.mark.parametrize(
    ("name", "spoken"),
    [
        ("Zoë Œuvrard", "Zoë Œuvrard"),
        ("Дмитрий", "Dmitriy"),
        ("李明", "LiMing"),
        ("Nguyễn", "Nguyen"),
        ("\u202eAnn\u200d\ud83d", "Ann"),
        ("Bob 👨\u200d👩\u200d👧", "Bob"),
        ("🎲", ""),
    ],
    ids=ascii,
)
def test_a_name_in_any_script_is_spelt_for_her_voice_or_skipped(name, spoken):
    assert ENGLISH.sentences(f"Over to {name} now.") == [" ".join(f"Over to {spoken} now.".split())]


def test_no_name_breaks_her_voice_or_holds_up_the_table(engine):
    names = (
        "محمد",
        "שרה",
        "प्रिया",
        "さくら",
        "สมชาย",
        "김민준",
        "Z" + "\u0336" * 39,
        "[[",
        "🎲" * 40,
    )
    for name in names:
        (sentence,) = ENGLISH.sentences(f"{name}, lay a card.")
        assert 0.5 < len(engine.render(sentence)) / VOICE_RATE < 3, name


def test_a_long_sentence_is_rendered_a_clause_at_a_time():
    clauses = [
        "Cuba, lay the Weapons by the statuette of the USA,",
        "and then draw a card, please.",
    ]
    assert ENGLISH.sentences(" ".join(clauses)) == clauses


def test_an_endless_sentence_is_cut_and_loses_no_word():
    text = "one card, " * 80 + "x" * 500
    parts = ENGLISH.sentences(text)
    assert max(map(len, parts)) <= MAX_SENTENCE
    assert "".join(parts).replace(" ", "") == text.replace(" ", "")


def test_your_own_respellings_are_laid_over_hers_and_checked(tmp_path):
    (own := tmp_path / "en" / "pronounce.toml").parent.mkdir()
    own.write_text('[words]\nCuba = "Kooba"')
    sentences = load_pronunciation("en", tmp_path).sentences("Cuba, Cuban, Geneviève")
    assert sentences == [f"Kooba, Cuban, {ENGLISH.words['Geneviève']}"]
    own.write_text("[words]\nCuba = 3")
    with pytest.raises(BadInput, match=r"pronounce\.toml: 'Cuba'"):
        load_pronunciation("en", tmp_path)
