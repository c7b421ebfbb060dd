"""The flags that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

ConfigFile = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="A file of settings.")
]
Language = Annotated[str | None, typer.Option("--lang", metavar="en|fr", help="Her language.")]
ModelDir = Annotated[
    Path | None, typer.Option("--model", metavar="DIR", help="A Vosk model folder.")
]
StateDir = Annotated[
    Path | None, typer.Option("--state-dir", metavar="DIR", help="Where games are saved.")
]
NoInterventions = Annotated[
    bool, typer.Option("--no-interventions", help="Geneviève only narrates: the plain rules.")
]
