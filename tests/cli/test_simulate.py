import json

import pytest

from tests.support.command import assert_refused, run


def test_a_table_and_a_plot(tmp_path):
    done = run("simulate", "hard", "random", "--games", 40, "--plot", tmp_path / "plot.png")
    for words in ("hard v random, 40 games", "95% interval", "median", "political", "once in"):
        assert words in done.stdout
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_house_rules_come_from_the_config(tmp_path):
    (tmp_path / "rules.toml").write_text("[rules]\nreputation = 1\nultimatum_turn = 1")
    done = run("simulate", "--games", 20, "--json", "--config", tmp_path / "rules.toml")
    summaries = json.loads(done.stdout)
    assert [(one["turns"]["max"], one["victories"]["political"]) for one in summaries] == [
        (1, 1)
    ] * 3


@pytest.mark.parametrize(
    ("arguments", "mention"),
    [
        (["hard"], "pairs"),
        (["hard", "genius"], "genius"),
        (["--games", "0"], "--games"),
        (["--plot", "plot.txt"], ".png"),
        (["--plot", "nowhere/plot.png"], "folder"),
    ],
)
def test_bad_arguments_are_refused_before_any_game(tmp_path, arguments, mention):
    done = run("simulate", *arguments, cwd=tmp_path)
    assert_refused(done, mention)
    assert done.stdout == ""
