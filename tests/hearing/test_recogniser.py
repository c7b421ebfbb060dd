import shutil

import numpy as np
import pytest

from tests.support.speech import RATE, spoken
from voicemaster.hearing.grammar import Grammar
from voicemaster.hearing.recogniser import Recogniser, SpeechModel
from voicemaster.system.errors import BadInput


@pytest.fixture
def copy(model_dir, tmp_path):
    return shutil.copytree(model_dir, tmp_path / "modèle")


@pytest.mark.parametrize(
    ("file", "keep", "cause"),
    [
        ("am/final.mdl", None, "has no am/final.mdl"),
        ("am/final.mdl", 1000, "is damaged"),
        # Vosk loads these two, then kills its process.
        ("graph/HCLr.fst", 10_000_000, "is damaged"),
        ("graph/disambig_tid.int", 0, "is damaged"),
    ],
)
def test_a_damaged_model_is_named(copy, file, keep, cause, capfd):
    data = (copy / file).read_bytes()
    (copy / file).unlink()
    if keep is not None:
        (copy / file).write_bytes(data[:keep])
    with pytest.raises(BadInput, match=cause) as error:
        SpeechModel(copy)
    assert error.value.thing == str(copy)
    assert capfd.readouterr().err == ""


def test_a_big_model_is_refused(tmp_path):
    (tmp_path / "graph").mkdir()
    (tmp_path / "graph/HCLG.fst").touch()
    with pytest.raises(BadInput, match="ignores a grammar"):
        SpeechModel(tmp_path)


def test_an_unknown_but_whole_model_decodes_even_where_links_are_forbidden(copy, monkeypatch):
    def forbidden(*_):
        raise PermissionError

    with (copy / "conf/model.conf").open("a") as file:
        file.write("\n")
    monkeypatch.setattr("pathlib.Path.symlink_to", forbidden)
    recogniser, samples = (
        Recogniser(SpeechModel(copy), Grammar({"capture": 1, "weapons": 1})),
        spoken("weapons"),
    )
    assert recogniser.finish() == []
    for began in (5, 100):
        recogniser.feed(samples)
        (word,) = (one for one in recogniser.finish(began)[0].words if one.text == "weapons")
        assert began - 0.01 <= word.start < word.end < began + len(samples) / RATE + 0.1


def test_the_same_sound_gets_the_same_hypotheses(model_dir):
    model, answers = SpeechModel(model_dir), []
    for _ in range(3):
        recogniser = Recogniser(
            model, Grammar(dict.fromkeys(["pass", "pass the cards", "past", "but her"], 1))
        )
        recogniser.feed(np.pad(spoken("pass the butter"), RATE // 2))
        answers.append(recogniser.finish())
    assert answers[0]
    assert answers[0] == answers[1] == answers[2]
