"""`voicemaster service`."""

from enum import StrEnum
from typing import Annotated

import typer

from voicemaster.box import service as systemd
from voicemaster.cli.options import ConfigFile, Language, ModelDir, StateDir
from voicemaster.settings.config import load_config
from voicemaster.system.errors import printable
from voicemaster.system.streams import or_warning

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

    from voicemaster.models import rescoring_model, speaker_model, speech_model
    from voicemaster.settings.per_language import as_in_play
    from voicemaster.synthesis.synthesiser import fetch_voice
    from voicemaster.understanding.phrases import load_phrases
    from voicemaster.understanding.weights import prepare

    settings = as_in_play(load_config(config), chosen)
    # These are fetched now, while someone is watching.
    with or_warning("She will not hear until she has a model."):
        speech_model(settings.language, settings.hearing.model)
    with or_warning("She will not tell voices apart."):
        speaker_model()
    with or_warning("She will hear less well."):
        if settings.hearing.second_opinion:
            rescoring_model(settings.language)
    with or_warning("She will speak in the system's voice."):
        fetch_voice(settings)
    prepare(load_phrases(settings.language, settings.own_lines))
    by_hand = systemd.install(flags)
    print(f"She is running. The unit is {printable(str(systemd.unit_file()))}.")
    print(by_hand or "She will start at every boot.")
