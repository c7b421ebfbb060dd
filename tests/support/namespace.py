"""A machine with no network but what a test stages on it."""

import os
import subprocess

import pytest

ALONE = ["unshare", "--map-root-user", "--net", "--mount"]


def needs_namespaces():
    if os.geteuid() and subprocess.run([*ALONE, "true"]).returncode:
        pytest.skip("needs the right to make a network namespace")
