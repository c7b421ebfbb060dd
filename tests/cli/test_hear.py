import json
import subprocess
import sys

import numpy as np
import pytest
import soundfile
import soxr
from typer.testing import CliRunner

from tests.support.speech import RATE, silence, spoken
from voicemaster.cli.hear import app
from voicemaster.models import install
from voicemaster.system import paths
from voicemaster.system.errors import BadInput


def hear(*args):
    command = [sys.executable, "-m", "voicemaster", "hear", *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True)


def record(path, text, rate=RATE, channels=1, subtype="PCM_16", voice="en-us"):
    samples = np.concatenate([silence(0.5), spoken(text, voice), silence(1)])
    samples = soxr.resample(samples, RATE, rate)
    soundfile.write(path, np.column_stack([samples] * channels), rate, subtype)
    return path


def test_one_object_a_file_in_any_common_format(tmp_path, model_dir):
    text = "denounce merchandise"
    formats = [
        (8000, 1, "PCM_16"),
        (22_050, 1, "PCM_U8"),
        (44_100, 2, "PCM_24"),
        (48_000, 2, "FLOAT"),
    ]
    files = [record(tmp_path / f"é {one[0]}.wav", text, *one) for one in formats]
    files.append(record(tmp_path / "question.wav", "Genevieve, how do we win?"))
    files.append(record(tmp_path / "talk.wav", "I would never capture that"))
    files.append(tmp_path / "empty.wav")
    soundfile.write(files[-1], silence(0), RATE)
    result = hear("--prompt", "call", "--model", model_dir, *files)
    assert (result.returncode, result.stderr) == (0, "")
    *commands, question, talk, empty = heard = [json.loads(x) for x in result.stdout.splitlines()]
    assert [one["file"] for one in heard] == [str(file) for file in files]
    at = pytest.approx(0.5 + len(spoken(text)) / RATE + 0.3, abs=0.25)
    for one in commands:
        assert one["commands"] == [{"meaning": "denounce:merchandise", "at": at}]
    assert [(one["meaning"], one["topic"]) for one in question["commands"]] == [("help", "win")]
    assert talk["commands"] == talk["doubts"] == empty["commands"] == []


def test_doubts_are_listed_apart(tmp_path, model_dir):
    file = record(tmp_path / "a.wav", "I am carrying weapons and merchandise")
    heard = json.loads(hear("--prompt", "claim", "--model", model_dir, file).stdout)
    assert heard["commands"] == []
    assert [{*one["meanings"]} for one in heard["doubts"]] == [{"card:weapons", "card:merchandise"}]


def test_only_the_responder_s_call_counts_once_voices_are_introduced(tmp_path, model_dir):
    flags, files = [], []
    for nation, voice in (("usa", "en-us"), ("uk", "en-us+f4")):
        password = "The grey goose flies south before the first snow falls on the harbour"
        flags += ["--voice", f"{nation}={record(tmp_path / f'{voice}.wav', password, voice=voice)}"]
        files.append(record(tmp_path / f"{nation}.wav", "I denounce merchandise", voice=voice))
    result = hear("--prompt", "call", "--model", model_dir, *flags, *files)
    heard = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(len(one["commands"]), one["speakers"]) for one in heard] == [(1, ["usa"]), (0, ["uk"])]


def test_steps_are_listed_in_order_and_players_may_be_named(tmp_path):
    (tmp_path / "a.txt").write_text("Sarah captures, and she says files\nTom passes\n")
    result = hear(
        "--prompt",
        "call",
        "--player",
        "usa=Sarah",
        "--player",
        "uk=Tom",
        "--words",
        tmp_path / "a.txt",
    )
    heard = [json.loads(line)["commands"] for line in result.stdout.splitlines()]
    assert heard == [[{"meaning": "capture"}, {"meaning": "card:files"}], []]


def test_the_strict_setting_is_honoured(tmp_path, model_dir):
    config = tmp_path / "config.toml"
    config.write_text("[hearing]\nstrict = true\n")
    files = [record(tmp_path / f"{text}.wav", text) for text in ("capture", "Genevieve, capture")]
    result = hear("--prompt", "call", "--model", model_dir, "--config", config, *files)
    assert [len(json.loads(line)["commands"]) for line in result.stdout.splitlines()] == [0, 1]


@pytest.mark.parametrize(
    ("flags", "content", "message"),
    [
        (["--prompt", "cal"], None, "there is no prompt 'cal'. Choose one of: send, call"),
        (["--prompt", "call", "--lang", "de"], None, "there is no language 'de'"),
        (["--prompt", "call", "--config", "absent.toml"], None, "absent.toml: cannot be read"),
        (["--prompt", "call", "--model", "absent"], None, "absent"),
        (["--prompt", "call", "absent.wav"], None, "absent.wav: cannot be read"),
        (["--prompt", "call", "."], None, ".: cannot be read"),
        (["--prompt", "call", "--voice", "peru=a.wav"], None, "is not NATION=FILE"),
        (["--prompt", "call", "--voice", "uk=absent.wav"], None, "absent.wav: cannot be read"),
        (["--prompt", "call", "--player", "Sarah"], None, "is not NATION=NAME"),
        (["--prompt", "call"], b"", "a.wav: is not a readable WAV"),
        (["--prompt", "call"], b"RIFF\0\0\0\0WAVEfmt ", "a.wav: is not a readable WAV"),
    ],
)
def test_bad_input_is_named(tmp_path, model_dir, flags, content, message):
    file = record(tmp_path / "a.wav", "pass")
    if content is not None:
        file.write_bytes(content)
    result = hear("--model", model_dir, *flags, file)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_words_are_heard_as_speech_with_no_model(tmp_path, encoding):
    lines = ["I pass", "", "undo", "Geneviève, how do we win?", "Genevieve, thank you"]
    (tmp_path / "a.txt").write_text("\n".join(lines) + "\n", encoding, newline="\r\n")
    result = hear("--prompt", "call", "--model", "absent", "--words", tmp_path / "a.txt")
    commands = [[{"meaning": "pass"}], [], [], [{"meaning": "help", "topic": "win"}], []]
    assert [json.loads(line) for line in result.stdout.splitlines()] == [
        {"words": line, "commands": heard, "doubts": []}
        for line, heard in zip(lines, commands, strict=True)
    ]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "nothing to hear"),
        (["--words", "a.txt", "a.wav"], "both sound and words"),
        (["--words", "absent.txt"], "absent.txt: cannot be read"),
    ],
)
def test_it_takes_either_sound_or_words(flags, message):
    result = hear("--prompt", "call", *flags)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def test_she_hears_without_whisper_and_says_so(tmp_path, model_dir, monkeypatch):
    def offline(entry):
        raise BadInput(entry.name, "could not be downloaded", "Check the connection.")

    monkeypatch.setattr(paths, "models_dir", lambda: tmp_path / "models")
    monkeypatch.setattr(install, "download", offline)
    file = record(tmp_path / "a.wav", "I capture it")
    result = CliRunner().invoke(app, ["--prompt", "call", "--model", str(model_dir), str(file)])
    assert [one["meaning"] for one in json.loads(result.stdout)["commands"]] == ["capture"]
    assert "less well" in result.stderr and "Check the connection" in result.stderr
