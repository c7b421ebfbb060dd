"""The one atomic write."""

import os
import stat

import pytest

from voicemaster.system import writing


@pytest.fixture(autouse=True)
def _usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_her_own_files_and_their_folder_are_private(tmp_path):
    writing.replace(file := tmp_path / "state" / "file", b"secret")
    assert (file.read_bytes(), mode(file), mode(file.parent)) == (b"secret", 0o600, 0o700)


def test_a_file_that_a_user_asked_for_is_like_their_others(tmp_path):
    writing.replace(file := tmp_path / "kit.pdf", b"", private=False)
    assert mode(file) == 0o644
    with pytest.raises(FileNotFoundError):
        writing.replace(tmp_path / "mistyped" / "kit.pdf", b"", private=False)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError

    writing.replace(file := tmp_path / "file", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError):
        writing.replace(file, b"new")
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], b"old")
