"""Fits and measures how she tells voices apart: see docs/speakers.md."""

import os

# As the `voicemaster` command does: a spinning thread would count as work.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
