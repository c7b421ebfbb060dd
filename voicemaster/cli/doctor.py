"""`voicemaster doctor`: checks all that play by voice needs, then runs a sound check."""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from voicemaster.cli.options import ConfigFile, Language, ModelDir, StateDir
from voicemaster.system.errors import printable

if TYPE_CHECKING:
    from voicemaster.box.doctor.finding import Finding
    from voicemaster.settings.config import Config

app = typer.Typer()


@app.command()
def doctor(
    as_json: Annotated[bool, typer.Option("--json", help="One object, for a bug report.")] = False,
    silent: Annotated[bool, typer.Option("--no-sound", help="Leave out the sound check.")] = False,
    config: ConfigFile = None,
    lang: Language = None,
    model: ModelDir = None,
    state_dir: StateDir = None,
) -> None:
    """Check the libraries, models, folders, devices and voice, then the sound."""
    import importlib.metadata
    import platform

    from voicemaster.settings.config import load_config
    from voicemaster.settings.per_language import as_in_play

    flags = {"language": lang, "hearing.model": model, "state_dir": state_dir}
    settings = as_in_play(load_config(config), flags)
    report: dict[str, Any] = {
        "voicemaster": importlib.metadata.version("voicemaster"),
        "python": platform.python_version(),
        "system": platform.platform(),
        "language": settings.language,
        "sound_check": None,
    }
    findings = []
    for finding in _examine(settings, report, silent):
        findings.append(finding)
        if not as_json:
            print(
                f"{finding.status:<8} {finding.check:<12} {printable(finding.detail)}", flush=True
            )
            if finding.remedy:
                print(f"{'':<21} {printable(finding.remedy)}", flush=True)
    failures = [finding for finding in findings if finding.status == "failed"]
    if as_json:
        report |= {"ok": not failures, "checks": [asdict(finding) for finding in findings]}
        print(json.dumps(report))
    if failures:
        first = failures[0]
        summary = f"{len(failures)} failed, first {first.check}: {first.detail}. {first.remedy}"
        print(f"voicemaster: {printable(summary)}", file=sys.stderr)
        raise typer.Exit(1)


def _examine(settings: "Config", report: dict[str, Any], silent: bool) -> Iterator["Finding"]:
    from voicemaster.audio.devices import survey
    from voicemaster.box.doctor import checks, folders, playback, room
    from voicemaster.box.doctor.finding import Finding
    from voicemaster.frontends.voice.sound_check import SoundCheck
    from voicemaster.listening.listener import Listener
    from voicemaster.listening.vocabulary import Vocabulary
    from voicemaster.understanding.weights import prepare

    yield from checks.libraries(settings)
    finding, model = checks.model(settings)
    yield from (finding, checks.rescoring_model(settings), checks.speaker_model(settings))
    findings, phrases = folders.lines(settings)
    yield from findings
    yield checks.words(model, phrases)
    yield folders.state(settings.state_path)
    devices = settings.devices
    names = {"microphone": devices.microphone, "speaker": devices.speaker}
    yield from checks.devices(survey(names, devices.rate), devices.rate)
    voices = list(checks.voice(settings))
    yield from voices
    if silent:
        return
    trial = playback.best_trial(devices, settings.voice.volume)
    yield playback.judge(trial, devices)
    speaks = any(finding.status == "ok" for finding in voices)
    if model and phrases and speaks and trial.outcome is not playback.Playback.ABSENT:
        prepare(phrases)
        working = {"devices": devices.model_copy(update={"rate": trial.rate})}
        listening = partial(Listener, Vocabulary(model, phrases))
        report["sound_check"] = SoundCheck(
            settings.model_copy(update=working), listening, _show
        ).run()
    if report["sound_check"]:
        yield from room.judge(report["sound_check"])
    else:
        yield Finding("sound check", "skipped", "it needs the model, both devices and a voice")


def _show(words: str) -> None:
    print(f"Geneviève: {printable(words)}", file=sys.stderr, flush=True)
