"""The promises of docs/commands.md, against the real program."""

import json
import os
import pty
import select
import signal
import subprocess
import sys
import time
from random import Random

import pytest

from tests.support.command import assert_refused, forked, play_json, run, start
from tests.support.table import Sit
from voicemaster.frontends.terminal import Terminal
from voicemaster.listening.decision import Ignore, Why
from voicemaster.table import journal

PLAIN = ("--no-interventions",)
RED_WINS = [
    *("let it through", "it's a weapon", "denounce files", "the files"),
    *("I denounce", "weapons", "merchandise", "capture", "merchandise", "he lied", "weapons"),
    *("pass", "weapons"),
]


def test_json_has_the_documented_shape(tmp_path):
    first, second = play_json(tmp_path, "Denounce weapons!", flags=PLAIN)
    assert (first["heard"], first["prompt"]) == (None, "call")
    assert second.pop("say") == [
        line.text for line in Sit(plain=True).type("denounce:weapons").said
    ]
    side = {"reputation": 3, "capture": 3, "weapons": 0, "files": 0}
    assert second == {
        **{"heard": "denounce:weapons", "prompt": "reveal", "turn": 1, "sender": "ussr"},
        **{"responder": "usa", "winner": None, "victory": None},
        "cards": {"ussr": 4, "uk": 4, "cuba": 4, "usa": 4, "stack": 8},
        "factions": {"red": side, "blue": side},
        **{"players": {}, "evening": {"red": 0, "blue": 0}},
    }


def test_a_whole_game_then_its_history(tmp_path):
    objects = play_json(tmp_path, *RED_WINS, flags=PLAIN)
    assert all(one["heard"] for one in objects[1:])
    assert (objects[-1]["winner"], objects[-1]["victory"]) == ("red", "military")
    play_json(tmp_path, "capture")
    listing = run("history", "--state-dir", tmp_path).stdout.splitlines()
    assert ["Red won" in row for row in listing] == [False, True, False]
    assert "Unfinished" in listing[2]
    replay = run("history", "1", "--state-dir", tmp_path).stdout
    assert all(said in replay for one in objects[1:] for said in one["say"][:1])
    assert "military victory" in replay
    assert_refused(run("history", "3", "--state-dir", tmp_path), "game 3", "voicemaster history")


def test_one_object_for_each_line_whatever_it_holds(tmp_path):
    typed = (
        b"\xef\xbb\xbfcapture\r\n\n\xff\xfe\x00\n"
        + b"a" * 2001
        + b"\n"
        + b"b" * 300_000
        + b"\nweapons"
    )
    done = run("play", "--json", "--state-dir", tmp_path, typed=typed)
    objects = [json.loads(line) for line in done.stdout.splitlines()]
    assert [one["heard"] for one in objects] == [
        None,
        "capture",
        None,
        None,
        None,
        None,
        "card:weapons",
    ]
    assert all("2000 characters" in one["say"][0] for one in objects[4:6])


def test_quit_writes_one_object_and_leaves(tmp_path):
    assert [one["heard"] for one in play_json(tmp_path, "quit", "pass")] == [None, "quit"]


def test_the_french_claim_in_character(tmp_path):
    claim = "Puant américain qui se croit tout permis... C'est évidemment une arme !"
    assert (
        play_json(tmp_path, "je capture", claim, flags=("--lang", "fr"))[-1]["heard"]
        == "card:weapons"
    )


def test_the_trace_has_only_what_had_a_meaning(tmp_path):
    trace = tmp_path / "trace"
    for _ in range(2):
        run("--text", "--new", "--state-dir", tmp_path, "--trace", trace, typed="hello\npass\n")
    objects = [json.loads(line) for line in trace.read_text().splitlines()]
    assert [(one["heard"], one["prompt"]) for one in objects] == [
        (None, "call"),
        ("pass", "reveal"),
    ] * 2


def test_a_seed_repeats_a_game_against_the_computer(tmp_path):
    typed = ["pass", "send merchandise", "send files", "merchandise", "capture", "lie"] * 6
    games = [
        play_json(tmp_path, *typed, flags=("--new", "--computer", "red", "--seed", n))
        for n in (7, 7, 8)
    ]
    assert games[0] == games[1] != games[2]


def test_json_needs_no_audio_library(tmp_path):
    script = "import atexit, sys; from voicemaster.cli import main; "
    script += "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main()"
    command = [sys.executable, "-c", script, "--json", "--state-dir", tmp_path]
    loaded = subprocess.run(
        command, input="pass\n", capture_output=True, text=True, check=True
    ).stderr.split()
    assert "voicemaster.session.session" in loaded
    assert not {"numpy", "vosk", "sounddevice", "pyttsx3", "soundfile"} & set(loaded)


@pytest.mark.parametrize(
    ("flags", "mention"),
    [
        (["--colour"], "--colour"),
        (["--lang", "de"], "en, fr"),
        (["--computer", "green"], "red"),
        (["--computer", "red,uk,usa"], "all four"),
        (["--player", "france=Zoé"], "NATION=NAME"),
        (["--player", "uk=" + "é" * 41], "40"),
        (["--strength", "expert"], "'hard'"),
        (["--config", "missing.toml"], "missing.toml"),
        (["--trace", "no/such/folder"], "--trace"),
        (["--state-dir", __file__], "--state-dir"),
    ],
)
def test_a_bad_flag_is_named(tmp_path, flags, mention):
    assert_refused(run("play", "--json", "--state-dir", tmp_path, *flags, cwd=tmp_path), mention)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_cleanly_and_a_second_copy_is_refused_meanwhile(tmp_path, number):
    with start("play", "--json", "--state-dir", tmp_path) as game:
        game.stdout.readline()
        assert_refused(run("play", "--json", "--state-dir", tmp_path), "already using")
        game.send_signal(number)
        assert (game.wait(10), game.stderr.read()) == (0, b"")


def test_a_reader_that_leaves_causes_no_traceback(tmp_path):
    with start("play", "--json", "--state-dir", tmp_path) as game:
        game.stdout.close()
        game.stdin.write(b"pass\n")
        game.stdin.flush()
        game.wait(10)
        assert game.stderr.read() == b""


def test_what_is_heard_stays_text_in_the_terminal(capsys):
    sit = Sit()
    sit.session.attach(Terminal(sit.session.bank))
    sit.hear(Ignore(Why.QUESTION, text="[bold]x[/] :smile: {card} \x1b[2J"))
    assert (
        "heard “[bold]x[/] :smile: {card} \\x1b[2J” → ignored: a question"
        in capsys.readouterr().out
    )


def test_voice_mode_on_a_terminal_takes_typing_with_no_sound_card(tmp_path, model_dir):
    ours, theirs = pty.openpty()
    silent = os.environ | {
        "PULSE_SERVER": f"unix:{tmp_path}/none",
        "TERM": "xterm",
        "PROMPT_TOOLKIT_NO_CPR": "1",
    }
    (tmp_path / "c.toml").write_text('[devices]\nmicrophone = "no such"\nspeaker = "no such"')
    flags = ("--state-dir", tmp_path, "--model", model_dir, "--config", tmp_path / "c.toml")
    shown = b""

    def wait_for(text):
        nonlocal shown
        while text not in shown:
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 65536)

    with start(*flags, stdin=theirs, stdout=theirs, env=silent) as game:
        try:
            wait_for(b"no microphone")
            os.write(ours, b"capture\r")
            wait_for(b"USA")
            wait_for(b"Counter Spy")
            for _ in range(100):  # a key pressed between two prompts reaches nobody on a bare pty
                os.write(ours, b"\x03")
                if select.select([ours], [], [], 0.3)[0]:
                    os.read(ours, 65536)
                time.sleep(0.1)
                if game.poll() is not None:
                    break
            assert game.returncode == 0
        finally:
            game.kill()
        assert b"Traceback" not in game.stderr.read()
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize("batch", range(4))
def test_no_announced_move_is_lost_in_200_kills(tmp_path, batch):
    rng, announced = Random(batch), 0
    # No turn of this ever wins, and every line of it is a record.
    moves = b"capture\nundo\npass\nundo\ndenounce:files\nundo\n" * 40
    play_json(tmp_path, "pass", "weapons", flags=PLAIN)
    for _ in range(50):
        saved = journal.read(tmp_path / "current.jsonl").table
        with forked("play", "--json", "--state-dir", tmp_path) as (game, keys, screen):
            prompt = json.loads(screen.readline())["prompt"]
            assert prompt == saved.position.prompt
            keys.write(b"undo\n" * (prompt != "call") + moves)
            shown = b"".join(screen.readline() for _ in range(rng.randrange(6)))
            time.sleep(rng.uniform(0, 0.03))
            game.kill()
            said = (shown + screen.read()).count(b"\n")
        after = journal.read(tmp_path / "current.jsonl")
        assert after.fault != "damaged"
        assert after.table.records - saved.records in (said, said + 1)
        announced += said
    assert announced > 50


def test_a_question_has_its_topic_and_a_miss_can_be_listed(tmp_path):
    asked, odd = play_json(tmp_path, "how do we win?", "zxqv \x1b[31m wrrt")[1:]
    assert (asked["heard"], asked["topic"], odd["heard"]) == ("help", "win", None)
    assert run("misses", "--state-dir", tmp_path).stdout == "en\tcall\tzxqv \\x1b[31m wrrt\n"


def test_names_from_flags_are_kept_for_later_games(tmp_path):
    flags = ("--player", "ussr=Zoé = 李", "--player", "CUBA=Zoé = 李")
    named = {"ussr": "Zoé = 李", "cuba": "Zoé = 李"}
    assert play_json(tmp_path, flags=flags)[0]["players"] == named
    assert play_json(tmp_path, flags=("--new",))[0]["players"] == named


def test_between_rivals_a_script_gets_the_hands_and_the_trace_does_not(tmp_path):
    flags = ("--computer", "uk", "--trace", tmp_path / "trace", *PLAIN)
    first, lacking, sent = play_json(tmp_path, "card:files", "card:weapons", flags=flags)
    assert first["hand"] == ["weapons", "weapons", "merchandise", "counter_spy"]
    assert (lacking["prompt"], sent["heard"], sent["prompt"]) == ("send", "card:weapons", "call")
    traced = [json.loads(line) for line in (tmp_path / "trace").read_text().splitlines()]
    assert [one["heard"] for one in traced] == [None, "card", "card"]
    assert not any("hand" in one for one in traced)
    assert not any("Weapon" in said for one in traced for said in one["say"])


@pytest.mark.parametrize(("flags", "typed"), [(["--no-cards"], ""), ([], "no_cards\n")])
def test_secret_hands_bring_up_the_page_unasked(tmp_path, flags, typed):
    where = ("--state-dir", tmp_path, "--host", "127.0.0.1", "--port", "0")
    assert "http://127.0.0.1:" in run("--text", *where, *flags, typed=typed).stderr
    assert "http" not in run("--json", "--new", *where, *flags, typed=typed).stderr


def test_a_name_stays_text_in_the_terminal(tmp_path):
    name = "[b]علی\u200cرضا[/b] :smile: {card}"
    shown = run("--text", "--state-dir", tmp_path, "--player", f"usa={name}", typed="pass\n").stdout
    assert shown.count(name) >= 2  # in the score, and in her read-back
