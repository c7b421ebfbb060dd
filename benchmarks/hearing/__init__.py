"""Measures the listener beside other recognisers: see docs/hearing.md."""

import os

# As the `voicemaster` command does: a spinning thread would count as listening.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
