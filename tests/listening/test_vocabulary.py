import json

import pytest
from spellchecker import SpellChecker

from voicemaster.hearing.grammar import decoys
from voicemaster.hearing.lexicon import Lexicon
from voicemaster.hearing.recogniser import SpeechModel
from voicemaster.hearing.transcript import Word
from voicemaster.language.context import Context
from voicemaster.listening.vocabulary import Vocabulary, check
from voicemaster.listening.words import decide_spoken
from voicemaster.understanding.phrases import load_phrases

CALL = Context("call")


def lexicon(model):
    french = load_phrases("fr")
    return Lexicon(model.knows, french.name, french.same_endings)


def grammar(model):
    return Vocabulary(model, load_phrases("fr")).grammar(CALL)


class Model:
    """Knows every plain word but the missing ones. There is no French model to test with."""

    def __init__(self, *missing):
        self.missing, self.identity = missing, f"{type(self)} {missing}"

    def knows(self, word):
        return not word.startswith(self.missing) and "-" not in word and "'" not in word[:-1]


def test_the_english_model_can_hear_every_meaning(model_dir):
    unknown, lost = check(SpeechModel(model_dir), load_phrases("en"))
    assert lost == []
    assert "counterspy" in unknown
    assert "geneviève" not in unknown


def test_words_are_spelt_as_the_model_has_them():
    text = "geneviève c'est un contre-espion ?"
    assert lexicon(Model("genevièv")).spell(text) == "genevieve c' est un contre espion"


def test_a_phrase_with_an_unknown_word_is_dropped_whole_and_a_lost_meaning_is_named():
    model, phrases = Model("ultimatum"), load_phrases("fr")
    unknown, lost = check(model, phrases)
    assert "l'ultimatum" in unknown
    assert lost == ["help:ultimatum"]
    assert "ultimatum" not in grammar(model).json()


def test_without_her_name_the_commands_that_need_it_are_lost():
    _, lost = check(Model("genevièv", "geneviev"), load_phrases("fr"))
    assert {"undo", "wake"} <= set(lost)
    assert "pass" not in lost


def test_the_french_grammar_keeps_its_accents_and_has_french_decoys():
    listed = grammar(Model()).json()
    assert '"dénonce"' in listed
    assert {"maison", "[unk]"} <= set(json.loads(listed))


class French(Model):
    """Like the small French model it has no bare j', and only some elisions as whole words."""

    WORDS = frozenset(
        {word for word, _ in SpellChecker("fr").word_frequency.dictionary.most_common(60_000)}
        | {"geneviève", "cuba", "c'est", "j'ai", "j'aime", "j'arrive"}
    )

    def knows(self, word):
        return word in self.WORDS


def test_an_elision_that_the_model_lacks_is_heard_in_full_and_read_as_written():
    model = French()
    spelt = lexicon(model).spell("j'intercepte, j'annule, j'ai")
    assert spelt == "je intercepte je annule j'ai"
    words = [Word("geneviève", 0, 1), Word("je", 1, 2), Word("annule", 2, 3)]
    hypothesis = grammar(model).hypothesis(words, 0)
    assert hypothesis.words == (words[0], Word("j'annule", 1, 3))


def test_every_french_meaning_can_be_said_in_common_words_and_decoys_have_elisions():
    model, phrases = French(), load_phrases("fr")
    assert check(model, phrases)[1] == []
    assert {"j'aime", "j'arrive"} <= set(json.loads(grammar(model).json()))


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
    return phrases, lexicon(model), grammar(model)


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
    hypothesis = built.hypothesis([Word(one, 0, 1) for one in speller.spell(text).split()], 0)
    assert " ".join(word.text for word in hypothesis.words) == text
    assert decide_spoken(phrases, text, Context(prompt)).steps == (meaning,)


@pytest.mark.parametrize(
    ("name", "audible"),
    [("Zoë", True), ("Sam B. 🦊", True), ("Sarrah", True), ("Xqzwlt", False)],
)
def test_a_name_is_heard_as_itself_or_as_a_word_that_sounds_so(vocabulary, name, audible):
    assert vocabulary.can_hear(name) == audible


def test_a_name_never_takes_the_place_of_one_of_her_words(vocabulary):
    built = vocabulary.grammar(Context("call", names=(("usa", "Passs"),)))
    assert built.hypothesis([Word("pass", 0, 1)], 0).words[0].text == "pass"


def test_decoys_hold_rare_words_that_are_like_a_command():
    assert "rupture" not in decoys(lexicon(Model()), "en", [], [])
    assert "rupture" in decoys(lexicon(Model()), "en", ["capture"], [])
