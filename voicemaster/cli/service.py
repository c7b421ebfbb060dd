"""`voicemaster service`."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from voicemaster.box import service as systemd
from voicemaster.cli.options import ConfigFile, Language, ModelDir, StateDir
from voicemaster.settings.config import load_config
from voicemaster.system.errors import BadInput, printable

app = typer.Typer()


class Action(StrEnum):
    INSTALL = "install"
    REMOVE = "remove"
    SHOW = "show"


@app.command()
def service(
    action: Annotated[Action, typer.Argument(help="`show` prints the unit and changes nothing.")],
    web: Annotated[bool, typer.Option("--web", help="Also serve the phone page.")] = False,
    no_piper: Annotated[bool, typer.Option("--no-piper", help="Keep the system voice.")] = False,
    lang: Language = None,
    config: ConfigFile = None,
    model: ModelDir = None,
    state_dir: StateDir = None,
) -> None:
    """Start her at boot as a systemd user service, or stop doing so."""
    if action is Action.REMOVE:
        print(
            "The service is removed; your games are kept."
            if systemd.remove()
            else "There is no service."
        )
        return
    chosen = {"language": lang, "hearing.model": model, "state_dir": state_dir}
    chosen["voice.engine"] = "pyttsx3" if no_piper else None
    load_config(config, chosen)  # a mistake is refused before any unit is shown or written
    flags = ["--web"] * web + ["--no-piper"] * no_piper + (["--lang", lang] if lang else [])
    for flag, path in (("--config", config), ("--model", model), ("--state-dir", state_dir)):
        flags += [flag, str(path.resolve())] if path else []
    if action is Action.SHOW:
        print(systemd.unit(flags), end="")
        return

    from voicemaster.models import NoModel, rescoring_model, speaker_model, speech_model
    from voicemaster.settings.per_language import as_in_play
    from voicemaster.synthesis.synthesiser import fetch_voice
    from voicemaster.understanding.phrases import load_phrases
    from voicemaster.understanding.weights import prepare

    settings = as_in_play(load_config(config), chosen)
    try:
        speech_model(settings.language, settings.hearing.model)  # now, while someone is watching
    except NoModel as error:
        print(f"She will not hear until she has a model. {printable(str(error))}", file=sys.stderr)
    try:
        speaker_model()
    except NoModel as error:
        print(f"She will not tell voices apart. {printable(str(error))}", file=sys.stderr)
    try:
        if settings.hearing.second_opinion:
            rescoring_model(settings.language)
    except NoModel as error:
        print(f"She will hear less well. {printable(str(error))}", file=sys.stderr)
    try:
        fetch_voice(settings)
    except BadInput as error:
        print(f"She will speak in the system's voice. {printable(str(error))}", file=sys.stderr)
    prepare(load_phrases(settings.language, settings.own_lines))
    by_hand = systemd.install(flags)
    print(f"She is running. The unit is {printable(str(systemd.unit_file()))}.")
    print(by_hand or "She will start at every boot.")
