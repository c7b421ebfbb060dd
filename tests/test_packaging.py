"""What is shipped: the wheel, and the lock as a Raspberry Pi reads it."""

import json
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

from tests.conftest import ROOT

LOCK = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]


def test_the_wheel_plays_from_any_folder(tmp_path):
    uv = shutil.which("uv", path=ROOT / ".uv/bin") or "uv"
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        assert "voicemaster/frontends/web/static/index.html" in wheel.namelist()
    # The unpacked wheel comes before the checkout on the path, as an installed copy would.
    script = "import sys; sys.path.insert(0, 'site'); from voicemaster import cli, paths; "
    script += "print(paths.data_dir(), paths.models_dir(), file=sys.stderr); cli.main()"
    command = [sys.executable, "-c", script, "--json", "--lang", "fr", "--state-dir", "games"]
    done = subprocess.run(command, input="je passe\n", capture_output=True, text=True, cwd=tmp_path)
    assert json.loads(done.stdout.splitlines()[-1])["heard"] == "pass"
    data, models = done.stderr.split()
    assert data.endswith("site/voicemaster/data")
    assert not models.startswith((str(ROOT), data))


def needed(python):
    pi = {
        **{"sys_platform": "linux", "platform_system": "Linux", "platform_machine": "aarch64"},
        **{"python_version": python, "python_full_version": f"{python}.2"},
    }
    project = next(package for package in LOCK if package["name"] == "voicemaster")
    wanted, found = project["dependencies"] + project["optional-dependencies"]["piper"], {}
    while wanted:
        one = wanted.pop()
        if one["name"] not in found and Marker(one.get("marker", "os_name != ''")).evaluate(pi):
            named = (package for package in LOCK if package["name"] == one["name"])
            found[one["name"]] = next(
                p for p in named if one.get("version", p["version"]) == p["version"]
            )
            wanted += found[one["name"]].get("dependencies", [])
    return found.values()


@pytest.mark.parametrize(
    ("python", "glibc"), [("3.11", 36), ("3.13", 41)], ids=["Pi OS 12", "Pi OS 13"]
)
def test_a_raspberry_pi_compiles_nothing(python, glibc):
    version = tuple(map(int, python.split(".")))
    platforms = [
        "manylinux2014_aarch64",
        *(f"manylinux_2_{n}_aarch64" for n in range(17, glibc + 1)),
    ]
    abi = "cp" + python.replace(".", "")
    usable = {
        *tags.cpython_tags(version, [abi], platforms),
        *tags.compatible_tags(version, abi, platforms),
    }

    def has_wheel(package):
        names = (wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", []))
        return any(parse_wheel_filename(name)[3] & usable for name in names)

    assert [package["name"] for package in needed(python) if not has_wheel(package)] == ["srt"]
