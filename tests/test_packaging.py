"""What is shipped: the wheel, and the lock as a Raspberry Pi reads it."""

import json
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.conftest import ROOT
from tests.support import lock


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    uv = shutil.which("uv", path=ROOT / ".uv/bin") or "uv"
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", folder], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as built:
        yield built


def test_the_wheel_holds_every_file_of_the_package_and_of_lines(wheel):
    shipped = {name.replace("voicemaster/data/", "", 1) for name in wheel.namelist()}
    files = {
        path.relative_to(ROOT).as_posix()
        for folder in ("voicemaster", "lines")
        for path in (ROOT / folder).rglob("[!.]*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert "voicemaster/frontends/web/static/index.html" in files
    assert {*files, "config.toml", "models/catalogue.toml"} - shipped == set()


def test_the_wheel_plays_from_any_folder(wheel, tmp_path):
    wheel.extractall(tmp_path / "site")
    # The unpacked wheel comes before the checkout on the path, as an installed copy would.
    script = "import sys; sys.path.insert(0, 'site'); from voicemaster import cli; "
    script += "from voicemaster.system import paths; "
    script += "print(paths.data_dir(), paths.models_dir(), file=sys.stderr); cli.main()"
    command = [sys.executable, "-c", script, "--json", "--lang", "fr", "--state-dir", "games"]
    done = subprocess.run(command, input="je passe\n", capture_output=True, text=True, cwd=tmp_path)
    assert json.loads(done.stdout.splitlines()[-1])["heard"] == "pass"
    data, models = done.stderr.splitlines()[0].split()
    assert data.endswith("site/voicemaster/data")
    assert not models.startswith((str(ROOT), data))


@pytest.mark.parametrize(
    ("python", "glibc"), [("3.11", 36), ("3.13", 41)], ids=["Pi OS 12", "Pi OS 13"]
)
def test_a_raspberry_pi_compiles_nothing(python, glibc):
    assert lock.compiled(python, "aarch64", glibc) == ["srt"]


def test_the_lock_names_only_pypi():
    hosts = re.findall(r"\w+://([^/]*)", (ROOT / "uv.lock").read_text(encoding="utf-8"))
    assert set(hosts) == {"pypi.org", "files.pythonhosted.org"}
