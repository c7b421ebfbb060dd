import pytest

from voicemaster.hearing.recogniser import SpeechModel
from voicemaster.listening.vocabulary import Vocabulary
from voicemaster.understanding.phrases import load_phrases


@pytest.fixture(scope="session")
def vocabulary(model_dir):
    return Vocabulary(SpeechModel(model_dir), load_phrases("en"))
