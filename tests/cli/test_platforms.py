"""Machines that lack a library, staged by what Python says of them."""

import json
import os
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.conftest import ROOT
from tests.support.command import assert_refused, run


@pytest.fixture
def windows_on_arm(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import platform, sys\n"
        "platform.system, platform.machine = lambda: 'Windows', lambda: 'ARM64'\n"
        "sys.modules.update(vosk=None, soxr=None)\n"
    )
    return os.environ | {"PYTHONPATH": str(tmp_path)}


@pytest.mark.parametrize(("machine", "wanted"), [("ARM64", set()), ("AMD64", {"vosk", "soxr"})])
def test_windows_is_asked_only_for_what_is_published(machine, wanted):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    system = {"sys_platform": "win32", "platform_machine": machine}
    needed = map(Requirement, project["dependencies"])
    names = {one.name for one in needed if not one.marker or one.marker.evaluate(system)}
    assert names & {"vosk", "soxr"} == wanted


def test_without_vosk_she_says_why_and_plays_by_keyboard(windows_on_arm, tmp_path):
    flags = ("--state-dir", tmp_path, "--trace", tmp_path / "trace")
    done = run("play", *flags, typed="pass\n", env=windows_on_arm)
    assert done.returncode == 0 and "not published" in done.stdout
    assert json.loads((tmp_path / "trace").read_text().splitlines()[-1])["heard"] == "pass"
    assert_refused(run("doctor", *flags[:2], env=windows_on_arm), "x64 Python")
