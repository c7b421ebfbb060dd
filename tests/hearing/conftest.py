import pytest

from voicemaster.hearing.listener import Listener
from voicemaster.hearing.recogniser import SpeechModel
from voicemaster.understanding.phrases import load_phrases


@pytest.fixture(scope="session")
def shared(model_dir):
    """What a new Listener is made of: listeners may take turns with one decoder."""
    model, phrases = SpeechModel(model_dir), load_phrases("en")
    return model, phrases, Listener(model, phrases).decoder
