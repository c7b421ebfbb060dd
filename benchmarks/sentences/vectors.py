"""Static word vectors, distilled from a pretrained encoder. The tagger starts from them."""

from pathlib import Path

import numpy as np
from spellchecker import SpellChecker

from voicemaster.understanding.tokens import WORD, fold

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"  # Apache-2.0
COMMON = 7000  # words of the language, beside those of the examples
CACHE = Path(__file__).parents[2] / ".cache" / "vectors"


def common_words(language):
    counts = SpellChecker(language).word_frequency.dictionary.most_common(COMMON)
    return [word for word, _ in counts if WORD.fullmatch(word)]


def vectors(language, written):
    """By folded word. Each is the encoder's view of the word alone, as first written."""
    spellings = {}
    for word in written:
        spellings.setdefault(fold(word), word.lower())
    path = CACHE / f"{language}.npz"
    known = {}
    if path.is_file():
        with np.load(path) as stored:
            known = dict(zip(stored["words"].tolist(), stored["vectors"], strict=True))
    if missing := sorted(spellings.keys() - known.keys(), key=len):
        known |= zip(missing, _encode([spellings[word] for word in missing]), strict=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        np.savez(path, words=[*known], vectors=[*known.values()])
    return {word: known[word] for word in spellings}


def _encode(words):
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokeniser, model = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    with torch.inference_mode():
        for at in range(0, len(words), 64):
            batch = tokeniser(words[at : at + 64], padding=True, return_tensors="pt")
            mask = batch["attention_mask"][..., None]
            yield from ((model(**batch).last_hidden_state * mask).sum(1) / mask.sum(1)).numpy()
