import re
import shutil
import tomllib
from collections import Counter
from itertools import chain
from pathlib import Path

import pytest

from tests.support.games import CUBA, MERCHANDISE, SPY, UK, USA, USSR, WEAPONS, play_out
from tests.support.table import Sit, phrases_for
from voicemaster.language import folders
from voicemaster.language.context import ANSWERS, Context
from voicemaster.language.meanings import MEANINGS
from voicemaster.listening.decision import Act
from voicemaster.listening.words import decide_spoken, decide_typed
from voicemaster.narration import templates
from voicemaster.narration.bank import RETIRED, load_bank
from voicemaster.narration.narrator import Narrator
from voicemaster.rules.cards import CARDS, FACTIONS, NATIONS
from voicemaster.rules.moves import CALLS, VERDICTS
from voicemaster.settings.config import languages
from voicemaster.system.errors import BadInput

BANKS = {language: load_bank(language) for language in languages()}
SAMPLES = {"nations": NATIONS, "factions": FACTIONS, "cards": CARDS, "number": (0, 1, 2, 41)}
TEXTS = {
    "cards": [(), (SPY,), (WEAPONS, WEAPONS, MERCHANDISE)],
    "meaning": sorted(MEANINGS, key=str),
    "meanings": [("yes",), ("pass", "capture", "denounce")],
    "steps": [("pass",), ("capture", "card:files", "lie")],
    "nations": [(USA,), (UK, CUBA, USA)],
    "call": [*CALLS, *VERDICTS],
    "trust": range(-2, 3),
    "detail": ["a detail"],
}
NAMINGS = {
    "nations": {},
    "four people": {USSR: "Hugo", UK: "Sam", CUBA: "Yann", USA: "Anne"},
    "two people": {USSR: "Sam", UK: "Anne", CUBA: "Sam", USA: "Anne"},
}


def used(bank, line_id):
    return [templates.variables(one) for pool in bank.pools[line_id].values() for one in pool]


def test_both_languages_have_the_same_lines_and_variables():
    english, french = BANKS["en"], BANKS["fr"]
    assert not french.borrowed
    assert english.pools.keys() == french.pools.keys() == english.specs.keys()
    for line_id, spec in english.specs.items():
        assert english.pools[line_id].keys() == french.pools[line_id].keys(), line_id
        for variant in used(english, line_id) + used(french, line_id):
            assert variant == spec.variables or not spec.essential, line_id


def renderings(bank, line_id, variant, names=None):
    """With each value of each variable in turn, as {variable: texts}."""
    choices = {
        name: TEXTS.get(name) or SAMPLES[templates.KINDS[name]]
        for name in bank.specs[line_id].variables
    }
    facts = {name: values[-1] for name, values in choices.items()} | {"by": "say"}
    used = {name: choices[name] for name in templates.variables(variant)} | {"by": templates.WAYS}
    return {
        name: [templates.render(variant, facts | {name: one}, bank.nouns, names) for one in values]
        for name, values in used.items()
    }


def variants(bank):
    return [
        (line_id, one)
        for line_id, pools in bank.pools.items()
        for pool in pools.values()
        for one in pool
    ]


@pytest.mark.parametrize("bank", BANKS.values(), ids=BANKS)
@pytest.mark.parametrize("names", NAMINGS.values(), ids=NAMINGS)
def test_every_line_renders_for_every_nation_and_card(bank, names):
    flaws = r"[{}#|_@]|  |None|\b(à|de) les? [A-ZÉ]|\b(de|que) Anne|\bthe (the|Anne)\b"
    for line_id, variant in variants(bank):
        for text in chain(*renderings(bank, line_id, variant, names).values()):
            assert not re.search(flaws, text), text
            assert line_id.startswith(("screen", "notice")) or not text[0].islower(), text


THINGS = {
    "en": "(card|turn|point|time|game|lie|bluff|claim|snub|verdict|kind|pass|Weapon|Secret File)",
    "fr": "(carte|tour|point|partie|victoire|mensonge|bluff|affront|verdict|Arme|Dossier)",
}
MISCOUNTED = {
    "en": r"\bone (\w+ )?{0}e?s\b|\b(zero|two|41) {0}\b(?! point)"
    r"|no cards(\. Shuffle|, shuffled)",
    "fr": r"\b(zéro|une?) {0}s\b|\b(deux|41) {0}\b|\bun (carte|partie|victoire|Arme|fois)\b",
}


@pytest.mark.parametrize("language", BANKS)
def test_every_line_counts_none_one_and_many(language):
    bank, counted = BANKS[language], 0
    wrong = re.compile(MISCOUNTED[language].format(THINGS[language]), re.IGNORECASE)
    for line_id, variant in variants(bank):
        for name, texts in renderings(bank, line_id, variant).items():
            if templates.KINDS[name] == "number" or name == "cards":
                counted += 1
                assert len(set(texts)) == len(texts) or line_id == "seat.countdown", texts
                assert not any(map(wrong.search, texts)), texts
    assert counted > 150


def test_a_name_stays_as_it_was_given():
    narrator = Narrator(BANKS["fr"])
    narrator.names = {USA: "élodie {card} #@", UK: "Anne", USSR: "Sam", CUBA: "Sam"}
    facts = {"giver": USA, "card": WEAPONS, "taker": UK}
    said = narrator.plain("handoff.statuette", facts).text
    assert said == "élodie {card} #@, posez l'Arme devant la statuette d'Anne."
    # One person holds both Red nations, so the name alone would not tell.
    said = narrator.plain("handoff.hand", facts | {"giver": CUBA, "taker": USSR}).text
    assert said == "Sam côté Cuba, donnez l'Arme à l'URSS."
    assert ", Sam." in narrator.line("owned.denounce", nation=CUBA).text
    narrator.names = {CUBA: "🎲"}
    assert narrator.plain("handoff.reward", {"nation": CUBA}).text.startswith("🎲 Cuba, ")


TO_SPEAK = {
    "en": r"(?<!you )(?<!I )\bsay(:| (my name|done|no|yes|skip|new|it again)\b)",
    "fr": r"\bdites (:|«|mon nom|non|oui)",
}


@pytest.mark.parametrize("language", BANKS)
def test_she_asks_nobody_to_speak_when_nobody_listens(language):
    bank, spoken = BANKS[language], set()
    for line_id, variant in variants(bank):
        _, typed, tapped = renderings(bank, line_id, variant)["by"]
        if re.search(TO_SPEAK[language], typed + tapped, re.IGNORECASE):
            spoken.add(line_id)
    # Only what she has heard aloud brings these about.
    aloud = ("ask.missed", "screen.", "roll_call.", "lesson.roll_call")
    assert {one for one in spoken if not one.startswith(aloud)} == {"reply.suggest_strict"}


def test_every_line_of_the_release_keeps_its_id_and_variables():
    released = tomllib.loads(Path(__file__).with_name("released.toml").read_text("utf-8"))
    for section, lines in released.items():
        for name, variables in lines.items():
            if (line_id := f"{section}.{name}") not in RETIRED:
                assert set(variables.split()) <= BANKS["en"].specs[line_id].variables


def test_a_line_that_she_no_longer_says_may_stay_in_an_own_folder(tmp_path):
    bank = load_bank("en", own(tmp_path, '[ask]\nunseal = "Give up {nation}?"\n'))
    assert bank.pools == BANKS["en"].pools


def test_an_own_line_is_heard_however_well_the_table_knows_the_game(tmp_path):
    narrator = Narrator(load_bank("en", own(tmp_path, '[prompt]\ncall = "Go, {sender}."\n')))
    assert narrator.pick("prompt.call", {"sender": UK, "responder": USSR}, known=True).text == (
        "Go, the UK."
    )


def test_a_translation_borrows_the_lines_that_it_lacks(tmp_path, monkeypatch):
    root = shutil.copytree(folders.root(), tmp_path / "lines")
    shutil.copytree(root / "fr", root / "xx", ignore=shutil.ignore_patterns("story.toml"))
    monkeypatch.setattr(folders, "root", lambda: root)
    bank = load_bank("xx")
    assert bank.text("evening.first", faction="red").startswith("Les Rouges takes")
    assert bank.pools["read_back.pass"] == BANKS["fr"].pools["read_back.pass"]


def test_french_gives_no_pronoun_to_a_card_of_either_gender():
    """These may follow « un Dossier secret » or « une Arme »."""
    bank = BANKS["fr"]
    for line_id in ("prompt.reveal", "prompt.call", "prompt.call_dealt", "read_back.pass"):
        for variant in chain(*bank.pools[line_id].values()):
            assert not re.search(r"-l[ae]\b|\bl[ae] (\{|laiss|dénonc|captur)", variant), variant


def test_trust_does_not_rise_to_zero():
    text = BANKS["fr"].text
    assert text("genevieve.followed", faction="red", trust=0).endswith("revient à zéro.")
    assert text("genevieve.followed", faction="red", trust=1).endswith("monte à plus un.")


def test_french_agrees_and_contracts():
    text = BANKS["fr"].text
    assert text("read_back.pass", responder=USA) == "Les États-Unis laissent passer."
    assert text("read_back.pass", responder=USSR) == "L'URSS laisse passer."
    gifts = [text("handoff.hand", giver=CUBA, card=SPY, taker=one) for one in (USSR, UK, CUBA, USA)]
    endings = ["à l'URSS.", "au Royaume-Uni.", "à Cuba.", "aux États-Unis."]
    assert gifts == [f"Cuba, donnez le Contre-espion {ending}" for ending in endings]
    assert "reprenez-la" in text("undo.search_stack", giver=UK, card=MERCHANDISE)


@pytest.mark.parametrize("language", BANKS)
def test_what_she_calls_a_meaning_is_understood_as_it(language):
    """She quotes these when she says what she expects."""
    for meaning, name in BANKS[language].nouns.meanings.items():
        if meaning == "name":  # it stands for any name, so it names nobody
            continue
        prompt = next((one for one, answers in ANSWERS.items() if meaning in answers), "call")
        decision = decide_typed(phrases_for(language), name, Context(prompt, last_card=SPY))
        assert str(decision.steps[0]) == meaning, name


@pytest.mark.parametrize("language", BANKS)
def test_every_command_that_she_tells_the_table_to_say_works_aloud(language):
    bank, name = BANKS[language], BANKS[language].nouns.meanings["wake"]
    quoted = {
        one for _, variant in variants(bank) for one in re.findall(rf": ({name}, [^.|]+)", variant)
    }
    assert len(quoted) >= 5
    for words in quoted:
        assert isinstance(decide_spoken(phrases_for(language), words, Context("call")), Act), words


@pytest.mark.parametrize("language", BANKS)
def test_frequent_lines_have_four_variants_and_none_repeats_early(language):
    bank, counts, games = BANKS[language], Counter(), 10
    for seed in range(games):
        sit = Sit({"language": language}, computer=FACTIONS[0] if seed % 2 else None, seed=seed)
        counts.update(line.id for update in play_out(sit, seed) for line in update.said)
        uses = sit.session._narrator.memory.uses
        for line_id, pools in bank.pools.items():
            times = [uses[f"{line_id}/say/{at}"] for at in range(len(pools["say"]))]
            assert max(times) - min(times) <= 1, line_id
    careless = (
        "ask.count",
        "reply.recount",
        "prompt.which_card",
    )  # a real table rarely hears these
    frequent = [one for one, count in counts.items() if count > games and one not in careless]
    assert len(frequent) > 8
    usual = {one: bank.pools[one].get("known", bank.pools[one]["say"]) for one in frequent}
    assert [one for one, pool in usual.items() if len(pool) < 4] == []


def test_she_explains_once_and_her_mood_follows_her_trust():
    pools = BANKS["en"].pools
    narrator = Narrator(BANKS["en"])
    reveals = [narrator.line("prompt.reveal").text for _ in range(6)]
    assert reveals == [*pools["prompt.reveal"]["first"], *pools["prompt.reveal"]["say"], reveals[1]]
    assert narrator.line("outcome.missed", -1).text in pools["outcome.missed"]["cold"]
    assert narrator.line("outcome.missed", +1).text in pools["outcome.missed"]["warm"]
    assert narrator.line("outcome.missed", +1).text in pools["outcome.missed"]["say"]


def own(tmp_path, text, name="say/mine.toml", encoding="utf-8"):
    path = tmp_path / "en" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    return tmp_path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_own_lines_replace_only_those_that_they_name(tmp_path, encoding):
    bank = load_bank(
        "en", own(tmp_path, '[read_back]\npass = "Voilà, {responder}."\n', encoding=encoding)
    )
    assert bank.text("read_back.pass", responder=UK) == "Voilà, the UK."
    assert bank.pools["read_back.capture"] == BANKS["en"].pools["read_back.capture"]


def test_own_words_rename_a_nation(tmp_path):
    bank = load_bank("en", own(tmp_path, '[nations]\nuk = { name = "Britain" }', "words.toml"))
    assert bank.text("read_back.pass", responder=UK) == "Britain passes."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[read_back]\npas = "x"', "Did you mean read_back.pass"),
        ('[read_back]\npass = "{card}"', "may use only: responder"),
        ('[read_back]\npass = "{responder.genitive}"', "no such form"),
        ('[read_back]\npass = "{responder"', "brace"),
        ('[read_back]\npass = "{responder.__class__.__name__}"', "brace"),
        ('[points]\ngain = "{total.name}"', "form"),
        ("[read_back]\npass = []", "list of sentences"),
        ("[read_back]\npass = 3", "list of sentences"),
        ('[read_back]\npass = " "', "is empty"),
        ('[read_back.pass]\nwarm = "x"', "needs `say`"),
        ("[read_back", "not valid TOML"),
    ],
)
def test_a_broken_line_is_named(tmp_path, text, cause):
    with pytest.raises(BadInput, match=rf"mine\.toml.*{re.escape(cause)}"):
        load_bank("en", own(tmp_path, text))


@pytest.mark.parametrize(
    "text", ["numbers = 3", "nations = 1", "[cards]\nfiles = { one = 1 }", "[comma]\na = 1"]
)
def test_broken_words_are_named(tmp_path, text):
    with pytest.raises(BadInput, match=r"words\.toml"):
        load_bank("en", own(tmp_path, text, "words.toml"))
