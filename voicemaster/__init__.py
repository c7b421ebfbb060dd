"""An offline, hands-free game master for Atomic Days.

The public surface is the command line (docs/commands.md). Every module is internal.
"""

import os

# ONNX Runtime reports to Microsoft unless this is set before it loads. Her workers inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
