import json

import pytest
from spellchecker import SpellChecker

from voicemaster.hearing import grammar
from voicemaster.hearing.decoys import decoys
from voicemaster.hearing.recogniser import Decoder, SpeechModel, Word
from voicemaster.hearing.vocabulary import Speller, check
from voicemaster.language.context import Context
from voicemaster.understanding.phrases import load_phrases
from voicemaster.understanding.understand import understand_speech


class Model:
    """Knows every plain word but the missing ones. There is no French model to test with."""

    def __init__(self, *missing):
        self.missing, self.grammar = missing, None

    def knows(self, word):
        return not word.startswith(self.missing) and "-" not in word and "'" not in word[:-1]

    def recogniser(self, grammar):
        self.grammar = grammar
        return self

    def SetWords(self, on):
        pass


def test_the_english_model_can_hear_every_meaning(model_dir):
    unknown, lost = check(SpeechModel(model_dir), load_phrases("en"))
    assert lost == []
    assert "counterspy" in unknown
    assert "geneviève" not in unknown


def test_words_are_spelt_as_the_model_has_them():
    text = "geneviève c'est un contre-espion ?"
    assert (
        Speller(Model("genevièv"), load_phrases("fr")).spell(text)
        == "genevieve c' est un contre espion"
    )


def test_a_phrase_with_an_unknown_word_is_dropped_whole_and_a_lost_meaning_is_named():
    model, phrases = Model("ultimatum"), load_phrases("fr")
    unknown, lost = check(model, phrases)
    assert "l'ultimatum" in unknown
    assert lost == ["help:ultimatum"]
    assert "ultimatum" not in grammar.build(model, phrases).text


def test_without_her_name_the_commands_that_need_it_are_lost():
    _, lost = check(Model("genevièv", "geneviev"), load_phrases("fr"))
    assert {"undo", "wake"} <= set(lost)
    assert "pass" not in lost


def test_the_french_grammar_keeps_its_accents_and_has_french_decoys():
    model = Model()
    Decoder(model, grammar.build(model, load_phrases("fr")))
    assert '"dénonce"' in model.grammar
    assert {"maison", "[unk]"} <= set(json.loads(model.grammar))


class French(Model):
    """Like the small French model it has no bare j', and only some elisions as whole words."""

    WORDS = frozenset(
        {word for word, _ in SpellChecker("fr").word_frequency.dictionary.most_common(60_000)}
        | {"geneviève", "cuba", "c'est", "j'ai", "j'aime", "j'arrive"}
    )

    def knows(self, word):
        return word in self.WORDS


def test_an_elision_that_the_model_lacks_is_heard_in_full_and_read_as_written():
    model, phrases = French(), load_phrases("fr")
    spelt = Speller(model, phrases).spell("j'intercepte, j'annule, j'ai")
    assert spelt == "je intercepte je annule j'ai"
    words = [Word("geneviève", 0, 1), Word("je", 1, 2), Word("annule", 2, 3)]
    guess = grammar.build(model, phrases).guess(words, 0)
    assert guess.words == (words[0], Word("j'annule", 1, 3))


def test_every_french_meaning_can_be_said_in_common_words_and_decoys_have_elisions():
    model, phrases = French(), load_phrases("fr")
    assert check(model, phrases)[1] == []
    assert {"j'aime", "j'arrive"} <= set(json.loads(grammar.build(model, phrases).text))


class Published(Model):
    """Lacks the words of her phrases that the small French model's published list lacks."""

    LACKS = """
        1 2 3 4 abrège bluffe bluffent bluffes bluffez capitulent capturons d' interviens
        j'annule j'intercepte l'intercepte merchandise n'interviens ralentissez rematch t'ignore
        weapons
    """.split()  # noqa: SIM905

    def knows(self, word):
        return word not in self.LACKS and "-" not in word and not word.endswith("'")


@pytest.fixture(scope="module")
def french():
    model, phrases = Published(), load_phrases("fr")
    return phrases, Speller(model, phrases), grammar.build(model, phrases)


def test_the_published_french_words_leave_no_meaning_unsayable():
    assert check(Published(), load_phrases("fr"))[1] == []


@pytest.mark.parametrize(
    ("prompt", "text", "meaning"),
    [
        ("verdict", "il bluffe", "lie"),
        ("verdict", "tu bluffes", "lie"),
        ("verdict", "vous bluffez", "lie"),
        ("verdict", "c'est du bluff", "lie"),
        ("call", "je l'intercepte", "capture"),
        ("call", "geneviève interviens dans la partie", "meddling_on"),
    ],
)
def test_a_word_that_the_model_lacks_is_heard_as_one_that_sounds_so(french, prompt, text, meaning):
    phrases, speller, built = french
    guess = built.guess([Word(one, 0, 1) for one in speller.spell(text).split()], 0)
    assert " ".join(word.text for word in guess.words) == text
    assert understand_speech(phrases, text, Context(prompt)).meaning == meaning


def test_decoys_hold_rare_words_that_are_like_a_command():
    assert "rapture" not in decoys(Model(), "en", [], [])
    assert "rapture" in decoys(Model(), "en", ["capture"], [])
