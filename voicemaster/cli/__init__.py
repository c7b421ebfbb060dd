"""The command line: flags and wiring only. Each command is a module with a Typer `app`."""

import gc
import importlib
import os
import sys

import typer

from voicemaster.system import platforms, streams
from voicemaster.system.errors import BadInput, unusable

COMMANDS = (
    "play",
    "history",
    "misses",
    "hear",
    "models",
    "doctor",
    "service",
    "simulate",
    "kit",
    "web",
)


def main() -> None:
    gc.set_threshold(20_000)  # starting makes many objects and no garbage
    # Her matrices are small: numpy's other threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    args = sys.argv[1:]
    if not args or (args[0].startswith("-") and args[0] not in ("--help", "-h")):
        args.insert(0, "play")
    try:
        with streams.guarded():
            _app(args[0])(args, prog_name="voicemaster")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        pass  # whoever read our output has left
    except ModuleNotFoundError:
        if not (lack := platforms.lacks_speech()):
            raise
        streams.warn(lack)
        sys.exit(2)
    except (BadInput, OSError) as error:
        streams.warn(unusable(error) if isinstance(error, OSError) else error)
        sys.exit(2)


def _app(wanted: str) -> typer.Typer:
    app = typer.Typer(
        help="An offline, hands-free game master for Atomic Days. With no command, it plays.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    # Importing only the command that was asked for keeps text mode quick to start.
    for name in (wanted,) if wanted in COMMANDS else COMMANDS:
        app.add_typer(importlib.import_module(f"{__name__}.{name}").app)
    return app
