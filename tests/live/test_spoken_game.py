"""Real Vosk, pyttsx3 and sounddevice on a real sound server. Nothing is mocked or skipped."""

import time

import numpy as np
import pytest

from tests.support.sound_server import SoundServer
from tests.support.speech import silence, spoken
from tests.support.spoken_game import TRIES, SpokenGame
from voicemaster.audio.samples import RATE, level
from voicemaster.narration.bank import load_bank

pytestmark = pytest.mark.timeout(600)

USSR, UK, CUBA, USA = "en-us+m3", "en-us+m1", "en-us+m2", "en-us"


@pytest.fixture
def server():
    with SoundServer(looped=True) as server:
        yield server


def talk(game, text, voice):
    game.wait_until_listening()
    game.server.speak(spoken(text, voice))
    time.sleep(1.2)  # else it and the command after it are one utterance


def audible_seconds(samples):
    tenths = samples[: len(samples) // (RATE // 10) * (RATE // 10)].reshape(-1, RATE // 10)
    return np.count_nonzero([level(tenth) > -35 for tenth in tenths]) / 10


def test_a_whole_game_with_table_talk_and_a_restart_of_the_sound_server(
    server, model_dir, tmp_path
):
    room = server.start().record("room")
    with SpokenGame(server, model_dir, tmp_path) as game:
        game.wait_until_listening()
        assert audible_seconds(room.since()) > 1  # nobody else has spoken yet
        talk(game, "Do you think we should capture this one?", UK)
        game.say("I capture it", "capture", USA)
        game.say("It is weapons", "card:weapons", USSR)
        talk(game, "He always tells a lie when he smiles", UK)
        game.say("You are lying", "lie", USA)
        game.say("Merchandise", "card:merchandise", CUBA)
        talk(game, "Could you pass the chips over here", CUBA)
        game.say("Denounce secret files", "denounce:files", USSR)
        game.say("Secret files", "card:files", UK)

        server.stop()  # in the middle of her handoff
        game.wait_for(lambda: "no microphone" in game.screen)
        seen, shown = len(game.trace), len(game.screen)
        room = server.start().record("room")
        game.wait_for(lambda: "hear you again" in game.screen)
        game.wait_until_listening(seen)
        assert "statuette" in game.screen[shown:].partition("hear you again")[2]
        assert audible_seconds(room.since()) > 1

        game.say("Denounce weapons", "denounce:weapons", UK)
        game.say("Secret files", "card:files", CUBA)
        game.say("I denounce weapons", "denounce:weapons", CUBA)
        game.say("Weapons", "card:weapons", USA)
        game.wait_until_listening()

        assert (game.state["winner"], game.state["victory"]) == ("red", "political")
        assert len(game.heard) == 10  # none from the talk, and none from her own voice
        game.process.stdin.close()
        game.process.stdin = None
        assert game.process.wait(20) == 0
        assert "Traceback" not in game.screen and "ALSA" not in game.screen


def test_a_command_spoken_over_her_counts(server, model_dir, tmp_path):
    server.start().add_noise(-60)
    with SpokenGame(server, model_dir, tmp_path) as game:
        for _ in range(TRIES):
            game.wait_until_listening()
            game.type("how do we win?")
            game.wait_for(lambda: "heard" in game.trace[-1])
            time.sleep(1.5)
            server.speak(spoken("I capture it", USA))
            if game.comes_true(lambda: "capture" in game.heard, 3):
                break
        interrupted = game.trace[[entry.get("heard") for entry in game.trace].index("capture") - 1]
        assert interrupted.get("heard") == "help"  # she never got as far as listening


def test_a_box_that_boots_before_its_sound_server_and_is_muted_carries_on(
    server, model_dir, tmp_path
):
    between_lines = {"hearing.echo_cancelling": "off", "voice.speed": 1.3}
    with SpokenGame(server, model_dir, tmp_path, "--box", settings=between_lines) as game:
        game.wait_for(lambda: "no microphone" in game.screen and "no speaker" in game.screen)
        server.start().add_noise(-60)
        game.wait_until_listening()

        time.sleep(3)  # of the room's steady noise
        seen = len(game.trace)
        server.mute(True)
        game.wait_for(lambda: "muted" in game.screen)
        game.wait_until_listening(seen)
        seen = len(game.trace)
        server.mute(False)
        game.wait_until_listening(seen)
        assert game.screen.count("hear you again") == 2

        game.say("Let it through", "pass", USA)
        game.say("Genevieve, quit", "quit", USA)
        game.say("Genevieve", "wake", USA)
        game.process.terminate()
        assert game.process.wait(20) == 0


def test_a_turn_in_four_voices_with_a_rival_who_shouts_a_call(server, model_dir, tmp_path):
    server.start().add_noise(-60)
    voices = {"ussr": "en-us+f4", "uk": "en-us+f1", "cuba": "en-us+f5", "usa": "en-us"}
    with SpokenGame(server, model_dir, tmp_path, settings={"voice.speed": 1.6}) as game:
        game.wait_until_listening()
        seen = len(game.trace)
        game.type("roll call")
        for nation, voice in voices.items():
            game.wait_until_listening(seen)
            seen, speeches = len(game.trace), game.screen.count("Geneviève")
            password = spoken(load_bank("en").text(f"roll_call.password_{nation}"), voice)
            game.insist(password, lambda before=speeches: game.screen.count("Geneviève") > before)
        game.wait_until_listening(seen)

        game.insist(spoken("I capture it", voices["ussr"]), lambda: "not your call" in game.screen)
        game.say("Let it through", "pass", voices["usa"])
        game.say("It is weapons", "card:weapons", voices["cuba"])
        assert game.heard == ["roll_call", "pass", "card:weapons"]
        assert game.state["voices"] == list(voices)


def test_a_call_that_is_corrected_ends_as_the_correction_however_it_is_cut(
    server, model_dir, tmp_path
):
    server.start().add_noise(-60)
    with SpokenGame(server, model_dir, tmp_path, settings={"voice.speed": 1.6}) as game:
        for first, pause, rest in (
            ("I capture", 0.3, "no wait, I pass"),
            ("I capture", 1.0, "no wait, I pass"),
            ("I capture, no wait", 0.6, "I pass"),
        ):
            game.wait_until_listening()
            seen = len(game.trace)
            call = np.concatenate([spoken(first), silence(pause), spoken(rest)])
            game.insist(call, lambda: game.state["prompt"] != "call")
            game.wait_until_listening(seen)
            assert game.comes_true(lambda: game.state["prompt"] == "reveal", 3), game.screen
            assert game.state["factions"]["blue"]["capture"] == 3
            game.type("undo")
            game.wait_for(lambda: game.state["prompt"] == "call")
