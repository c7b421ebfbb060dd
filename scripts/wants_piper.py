"""For scripts/play: succeeds if the settings call for Piper. The argument is --config, or ""."""

import sys
from pathlib import Path

from voicemaster.settings.config import load_config

voice = load_config(Path(sys.argv[1]) if sys.argv[1] else None).voice
system_voice_is_espeak = sys.platform not in ("darwin", "win32")
by_default = voice.engine == "auto" and system_voice_is_espeak and not voice.system_name
sys.exit(0 if voice.engine == "piper" or by_default else 1)
