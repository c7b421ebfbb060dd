import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from voicemaster.hearing.whisper import Whisper
from voicemaster.models.catalogue import entries
from voicemaster.settings.config import languages
from voicemaster.understanding.phrases import load_phrases
from voicemaster.understanding.weights import prepare

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_home(tmp_path_factory):
    """No test may read the user's settings or touch their games."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for kind in ("DATA", "CONFIG", "STATE"):
            patch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
        patch.setenv("XDG_CACHE_HOME", str(home / "cache"))
        _share_one_fit(home / "cache")
        yield


def _share_one_fit(cache):
    """The classifier's weights are named after what they come from, so runs can share them."""
    (shared := ROOT / ".cache" / "examples").mkdir(parents=True, exist_ok=True)
    (cache / "voicemaster").mkdir(parents=True)
    (cache / "voicemaster" / "examples").symlink_to(shared)
    with FileLock(shared / "lock"), ThreadPoolExecutor() as pool:
        list(pool.map(prepare, map(load_phrases, languages())))


@pytest.fixture(scope="session")
def model_dir():
    """The small English Vosk model, which ./scripts/test fetches."""
    folder = Path(os.environ.get("VOICEMASTER_TEST_MODEL", ROOT / ".cache" / "test-model"))
    if not (folder / "graph").is_dir():
        pytest.fail(f"No speech model in {folder}. Run ./scripts/test, which fetches it.")
    return folder


@pytest.fixture(scope="session")
def speaker_dir():
    return _fetched("speaker")


@pytest.fixture(scope="session")
def whisper_dir():
    return _fetched("rescoring")


@pytest.fixture(scope="session")
def whisper(whisper_dir):
    return Whisper(whisper_dir)


def _fetched(kind):
    """From the checkout, wherever a test has told her that the models are."""
    folder = ROOT / "models" / entries(kind)[0].name
    if not folder.is_dir():
        pytest.fail(f"No model in {folder}. Run ./scripts/test, which fetches it.")
    return folder
