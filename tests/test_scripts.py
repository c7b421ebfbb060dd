"""scripts/play and scripts/setup, run for real around a stand-in for uv."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tests.support import lock

SETUP = (ROOT / "scripts/setup").read_text()
STAND_INS = {
    "bin/dpkg-query": "echo install ok installed",
    "bin/dpkg": "echo arm64",
    ".uv/bin/uv": f"""
        [ "$1" = --version ] && exec echo uv {re.search("UV_VERSION=(.*)", SETUP)[1]}
        echo "$*" >>syncs; cat >/dev/null; echo noise
        case "$*" in *piper*) [ ! -e no-wheel ] || {{ cat no-wheel >&2; exit 2; }} ;; esac
        [ ! -e offline ]""",
    ".venv/bin/python": f"""
        [ "$2" = -m ] || exec "{sys.executable}" "$@"
        shift 3; echo "ran $*"; cat""",
}


class Clone:
    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(ROOT / "scripts", folder / "scripts")
        for name in ("pyproject.toml", "uv.lock"):
            shutil.copy(ROOT / name, folder)
        for name, script in STAND_INS.items():
            (file := folder / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f"#!/bin/sh\n{script}\n")
            file.chmod(0o755)

    def play(self, *arguments, **variables):
        """Also notes in `syncs` what uv was asked."""
        (log := self.folder / "syncs").write_text("")
        path = f"{self.folder}/bin:/usr/bin:/bin"
        done = subprocess.run(
            ["scripts/play", *arguments],
            cwd=self.folder,
            env={"PATH": path, "HOME": str(self.folder), **variables},
            input="pass\n",
            capture_output=True,
            text=True,
        )
        self.syncs = log.read_text().splitlines()
        return done

    @property
    def asked_for_piper(self):
        return any("--extra piper" in sync for sync in self.syncs)


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path)


@pytest.mark.parametrize("arguments", ["", "play --lang fr", "--web", "service install"])
def test_a_game_by_voice_gets_piper_once(clone, arguments):
    done = clone.play(*arguments.split())
    assert clone.asked_for_piper
    assert done.stdout == f"ran {arguments}\npass\n"
    assert all(word in done.stderr for word in ("MB", "GPL-3.0", "MIT", "--no-piper"))
    assert (clone.play(*arguments.split()).stderr, clone.syncs) == ("", [])


@pytest.mark.parametrize(
    "arguments",
    ["--no-piper", "--text", "play --json", "--help", "kit install", "doctor", "service remove"],
)
def test_nothing_else_does(clone, arguments):
    done = clone.play(*arguments.split())
    assert (done.stdout, clone.asked_for_piper) == (f"ran {arguments}\npass\n", False)
    assert "Piper" not in done.stderr


@pytest.mark.parametrize(
    ("file", "arguments", "setting", "wanted"),
    [
        (".config/voicemaster/config.toml", [], 'engine = "pyttsx3"', False),
        ("my own.toml", ["--config", "my own.toml"], 'engine = "pyttsx3"', False),
        ("own.toml", ["--config=own.toml"], 'name = "en-us+f3"', False),
        ("own.toml", ["--config=own.toml"], 'name = "en_GB-cori-high"', True),
        ("own.toml", ["--config=own.toml"], "engine = pyttsx3", False),
    ],
)
def test_the_settings_have_their_say(clone, file, arguments, setting, wanted):
    (path := clone.folder / file).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"[voice]\n{setting}\n", encoding="utf-16")
    done = clone.play(*arguments)
    assert (done.returncode, clone.asked_for_piper) == (0, wanted)
    assert "Traceback" not in done.stderr


def test_with_no_network_she_starts_without_piper_and_tries_again_next_time(clone):
    clone.play("--text")
    (clone.folder / "offline").touch()
    done = clone.play()
    assert (done.returncode, done.stdout) == (0, "ran \npass\n")
    assert "without Piper. To get it, run this again once online." in done.stderr
    (clone.folder / "offline").unlink()
    clone.play()
    assert clone.asked_for_piper


def test_where_piper_has_no_wheel_she_says_so_and_plays_in_the_systems_voice(clone):
    (clone.folder / "no-wheel").write_text(
        "error: Distribution `onnxruntime==1.32.0 @ registry+https://pypi.org/simple` can't be "
        "installed because it doesn't have a source distribution or wheel for the current platform"
    )
    done = clone.play("--web")
    assert (done.returncode, done.stdout) == (0, "ran --web --no-piper\npass\n")
    assert "onnxruntime is not published for this system" in done.stderr
    assert "needs the network" not in done.stderr and "online" not in done.stderr


def test_a_first_run_with_no_network_says_what_it_needs(clone):
    (clone.folder / "offline").touch()
    done = clone.play("--text")
    assert (done.returncode, done.stdout) == (1, "")
    assert "needs the network" in done.stderr


def test_a_new_lock_upgrades_piper_with_the_rest(clone):
    clone.play()
    (clone.folder / "uv.lock").write_text("newer")
    clone.play()
    assert (len(clone.syncs), clone.asked_for_piper) == (1, True)


def test_the_size_named_is_the_locks():
    extra = lock.needed("3.11", "x86_64").keys() - lock.needed("3.11", "x86_64", piper=False).keys()
    wheels = (lock.wheel(lock.needed("3.11", "x86_64")[name], "3.11", "x86_64") for name in extra)
    named = int(re.search(r"(\d+) MB to download", SETUP)[1])
    assert named * 1e6 == pytest.approx(sum(wheel["size"] for wheel in wheels), rel=0.15)


@pytest.mark.parametrize("machine", ["x86_64", "aarch64"])
def test_every_python_that_uv_may_choose_compiles_nothing(clone, machine):
    clone.play("--text")
    first, beyond = re.search(r"--python cpython>=3\.(\d+),<3\.(\d+) ", clone.syncs[0]).groups()
    pythons = [f"3.{minor}" for minor in range(int(first), int(beyond))]
    assert pythons
    for python in pythons:
        assert lock.compiled(python, machine, glibc=35) == ["srt"]  # Ubuntu 22.04's


def test_a_python_that_the_user_names_is_kept(clone):
    clone.play("--text", UV_PYTHON="3.13")
    assert "--python 3.13 " in clone.syncs[0]
