import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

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
        for kind in ("DATA", "CONFIG", "CACHE", "STATE"):
            patch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
        yield


@pytest.fixture(scope="session")
def model_dir():
    """The small English Vosk model, which ./scripts/test fetches."""
    folder = Path(os.environ.get("VOICEMASTER_TEST_MODEL", ROOT / ".cache" / "test-model"))
    if not (folder / "graph").is_dir():
        pytest.fail(f"No speech model in {folder}. Run ./scripts/test, which fetches it.")
    return folder
