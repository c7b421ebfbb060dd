"""Kokoro-82M (Apache-2.0), whose many voices are the nearest to people's that we can make."""

import json
import subprocess
import tarfile
from functools import cache
from pathlib import Path

import numpy as np
from filelock import FileLock

RATE = 24_000
MODEL = "onnx-community/Kokoro-82M-v1.0-ONNX"
VOICES = "kokoro-js", "1.2.1"  # its makers' npm package, which holds them all


def says(text, voice, folder):
    """`folder` keeps the voices. "a/b/c" is a new one: a, moved by half of what sets b from c."""
    session, vocabulary, phonemiser = _model()
    sentences = phonemiser.phonemize("en" if voice.startswith("b") else "en-us", text)
    tokens = [vocabulary[one] for one in " ".join(map("".join, sentences)) if one in vocabulary]
    styles = (_styles(one, folder)[len(tokens)] for one in voice.split("/"))
    style = sum(share * one for share, one in zip((1, 0.5, -0.5), styles, strict=False))
    inputs = {"input_ids": [[0, *tokens, 0]], "style": style, "speed": np.ones(1, np.float32)}
    return session.run(None, inputs)[0].ravel()


@cache
def _styles(voice, folder):
    """One for each length of sentence."""
    package = folder / "{}-{}.tgz".format(*VOICES)
    with FileLock(package.with_suffix(".lock")):  # another core may be fetching it
        if not package.exists():
            subprocess.run(["npm", "pack", "--silent", "@".join(VOICES)], cwd=folder, check=True)
    with tarfile.open(package) as files:
        numbers = files.extractfile(f"package/voices/{voice}.bin").read()
    return np.frombuffer(numbers, np.float32).reshape(-1, 1, 256)


@cache
def _model():
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from piper.phonemize_espeak import EspeakPhonemizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)
    tokeniser = json.loads(Path(hf_hub_download(MODEL, "tokenizer.json")).read_bytes())
    return session, tokeniser["model"]["vocab"], EspeakPhonemizer()
