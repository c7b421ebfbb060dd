"""Trains a language's tagger, in voicemaster/understanding/taggers/. It takes twenty minutes.

pip install -r benchmarks/sentences/requirements.txt
python -m benchmarks.sentences.train en
"""

import argparse
import json
from collections import Counter, defaultdict
from random import Random

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, one_hot

from benchmarks.sentences.compose import TURN_ONE, Composer
from benchmarks.sentences.vectors import common_words, vectors
from voicemaster.understanding import lexicon
from voicemaster.understanding.labels import LABELS
from voicemaster.understanding.phrases import load_phrases
from voicemaster.understanding.tagger import FIRST_STEP, FOLDER, LAYERS, PLACES, Role, marks
from voicemaster.understanding.tokens import WORD

PRETRAINED, WORDS, MARKS, STATE, HIDDEN = 128, 64, 48, 112, 192  # sizes
NETWORKS = 2
BATCH, EPOCHS, RATE = 128, 3, 0.006
FUNCTION_WORDS, ALIKE = 150, 40  # the commonest words stay; any other may become one of so many
HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # or the LSTM refuses it
MOST_MARKS = 14  # on one token
MASKS = ("", lexicon.CARD, lexicon.NATION, lexicon.FACTION, lexicon.HER)  # "" is any unknown word


class Network(nn.Module):
    def __init__(self, pretrained, mark_count):
        super().__init__()
        self.pretrained = pretrained
        self.project = nn.Linear(PRETRAINED, WORDS, bias=False)
        self.own = nn.Embedding(len(pretrained), WORDS, sparse=True)
        self.marks = nn.EmbeddingBag(mark_count, MARKS, mode="sum", padding_idx=0)
        nn.init.zeros_(self.own.weight)
        nn.init.normal_(self.marks.weight[1:], std=0.15)
        self.lstm = nn.LSTM(WORDS + MARKS, STATE, LAYERS, batch_first=True, bidirectional=True)
        self.hidden = nn.Linear(2 * STATE, HIDDEN)
        self.out = nn.Linear(HIDDEN, PLACES + len(Role) + len(LABELS) + 2)
        # Finding the lost commas teaches it where a sentence that it has never met ends.
        self.pause = nn.Linear(HIDDEN, 1)
        units = nn.functional.normalize(pretrained)
        self.alike = (units @ units[FUNCTION_WORDS:].T).topk(ALIKE).indices + FUNCTION_WORDS

    def forward(self, words, marked, keys):
        """A word is sometimes unknown, another like it, known only by its vector, or keyless."""
        luck = torch.rand(words.shape)
        plain = words >= len(MASKS)
        free = (words >= FUNCTION_WORDS) & ~keys[marked].any(2) & (torch.rand(words.shape) < 0.2)
        words = torch.where(free, self.alike[words, torch.randint(ALIKE, words.shape)], words)
        words = words * ~(plain & (luck < 0.05))
        own = self.own(words) * ~(plain & (luck > 0.75))[..., None]
        marked = marked * ~(keys[marked] & (luck > 0.9)[..., None])
        marked = self.marks(marked.flatten(0, 1)).unflatten(0, words.shape)
        inputs = torch.cat([self.project(self.pretrained[words]) + own, marked], 2)
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            states = self.lstm(nn.functional.dropout(inputs, 0.1))[0].float()
        return self.hidden(nn.functional.dropout(states, 0.15)).relu()

    def loss(self, keys, words, marked, places, roles, pauses, labels, flags):
        hidden = self(words, marked, keys)
        split = PLACES + len(Role)
        tags = nn.functional.linear(hidden, self.out.weight[:split], self.out.bias[:split])
        loss = cross_entropy(tags[..., :PLACES].flatten(0, 1), places.flatten())
        loss += 2 * cross_entropy(tags[..., PLACES:].flatten(0, 1), roles.flatten()).nan_to_num()
        loss += 2 * binary_cross_entropy_with_logits(self.pause(hidden)[..., 0], pauses.float())
        # A clause is the mean of its words, by their true places or by those just found.
        weights = (one_hot(places, PLACES) + tags[..., :PLACES].softmax(2).detach())[
            ..., FIRST_STEP:
        ]
        clauses = weights.transpose(1, 2) @ hidden / weights.sum(1)[..., None].clamp(min=1e-6)
        there = labels >= 0
        if there.any():
            scores = self.out(clauses[there])[:, split:]
            loss += cross_entropy(scores[:, :-2], labels[there], label_smoothing=0.02)
            loss += binary_cross_entropy_with_logits(scores[:, -2:], flags[there])
        return loss


def encode(breaths, words, mark_ids):
    """As tensors, in groups of one length."""
    groups = defaultdict(list)
    for breath in breaths:
        everywhere = [mark_ids[one] for one in breath.situation]
        marked = np.zeros((len(breath.tokens), MOST_MARKS), np.int16)
        for row, token in zip(marked, breath.tokens, strict=True):
            ids = everywhere + sorted(
                mark_ids[one] for one in marks(token, TURN_ONE) if one in mark_ids
            )
            row[: len(ids)] = ids[:MOST_MARKS]
        labels, flags = np.full(PLACES - FIRST_STEP, -1), np.zeros((PLACES - FIRST_STEP, 2), "f")
        for at, clause in enumerate(breath.clauses):
            labels[at], flags[at] = LABELS.index(clause.label), clause[1:]
        ids = [words.get(token.word, 0) for token in breath.tokens]
        groups[len(ids)].append(
            (ids, marked, breath.places, breath.roles, breath.pauses, labels, flags)
        )
    return [
        [torch.from_numpy(np.array(column)) for column in zip(*group, strict=True)]
        for group in groups.values()
        if len(group) >= BATCH // 4
    ]


def train(network, groups, keys):
    chance = Random(0)
    batches = [
        (group, rows)
        for _ in range(EPOCHS)
        for group in groups
        for rows in torch.randperm(len(group[0])).split(BATCH)
    ]
    chance.shuffle(batches)
    dense = [one for one in network.parameters() if one is not network.own.weight]
    optimisers = [
        torch.optim.AdamW(dense, RATE, weight_decay=0.05, fused=True),
        torch.optim.SparseAdam([network.own.weight], RATE),
    ]
    losses = []
    for step, (group, rows) in enumerate(batches):
        words, marked, *targets = (column[rows] for column in group)
        loss = network.loss(keys, words, marked.long(), *targets)
        (loss * len(rows) / BATCH).backward()
        nn.utils.clip_grad_norm_(dense, 2.0)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = RATE * min(
                step / 100, 1.3 * (1 - step / len(batches)), 1
            )
            optimiser.step()
            optimiser.zero_grad()
        losses.append(loss.item())
        if step % 1000 == 999:
            print(
                f"step {step + 1} of {len(batches)}: loss {np.mean(losses[-1000:]):.3f}", flush=True
            )


def arrays(network):
    """As the tagger wants them: the gates in the order input, forget, output, and halved."""
    lstm = dict(network.lstm.named_parameters())

    def both(name, layer):
        pair = torch.stack([lstm[f"{name}_l{layer}{way}"] for way in ("", "_reverse")])
        entry, forget, cell, leave = pair.chunk(4, 1)
        return torch.cat([entry / 2, forget / 2, leave / 2, cell], 1)

    found = {
        "words": network.project(network.pretrained) + network.own.weight,
        "marks": network.marks.weight,
    }
    for name in ("hidden", "out"):
        found[name], found[f"{name}.bias"] = getattr(network, name).parameters()
    for layer in range(LAYERS):
        found[f"into{layer}"] = both("weight_ih", layer)
        found[f"again{layer}"] = both("weight_hh", layer)
        found[f"bias{layer}"] = both("bias_ih", layer) + both("bias_hh", layer)
    return {name: one.detach().numpy() for name, one in found.items()}


def save(path, weights, **notes):
    packed = {}
    for name, array in weights.items():
        levels = 31 if name == "words" else 127
        scale = (np.abs(array).max(axis=-1, keepdims=True) / levels).clip(1e-4).astype(np.float16)
        packed[name], packed[f"{name}.scale"] = np.round(array / scale).astype(np.int8), scale
    np.savez_compressed(
        path, notes=np.bytes_(json.dumps({"arrays": [*weights], **notes})), **packed
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language")
    parser.add_argument("--breaths", type=int, default=480_000)
    args = parser.parse_args()
    for seed in range(NETWORKS):
        make(args.language, args.breaths, seed)


def make(language, count, seed):
    torch.manual_seed(seed)
    phrases = load_phrases(language)
    common = common_words(phrases.dictionaries[0])
    texts = [file.read_text(encoding="utf-8") for file in phrases.example_paths]
    written = WORD.findall(" ".join([*(one.text for one in phrases.phrases), *texts]))
    known = vectors(language, [*common, *written])
    # A first name is known by its cue, so that any other does as well.
    for name in {*phrases.keys["first_name"]} - {*common[:1000]}:
        known.pop(lexicon.split(name)[0], None)
    table = np.array([*known.values()])
    table -= table.mean(0)
    left, spread, _ = np.linalg.svd(table, full_matrices=False)
    table = left[:, :PRETRAINED] * spread[:PRETRAINED] ** 0.5
    table *= 0.5 * PRETRAINED**0.5 / np.linalg.norm(table, axis=1, keepdims=True)
    table = np.vstack([np.zeros((len(MASKS), PRETRAINED)), table])
    words = {word: at for at, word in enumerate([*MASKS, *known])}

    composer = Composer(phrases, common, seed)
    breaths = [*filter(None, (composer.breath() for _ in range(count)))]
    counts = Counter(
        mark for one in breaths[:40_000] for token in one.tokens for mark in marks(token, TURN_ONE)
    )
    names = {mark for mark in counts if mark[0] != "-" or counts[mark] > 40}
    names = ["", *sorted(names.union(*(one.situation for one in breaths[:40_000])))]
    groups = encode(breaths, words, {name: at for at, name in enumerate(names)})
    network = Network(torch.tensor(table, dtype=torch.float32), len(names))
    train(network, groups, torch.tensor([name.startswith("@") for name in names]))
    save(
        FOLDER / f"{language}.{seed}.npz",
        arrays(network),
        labels=LABELS,
        words=[*words],
        marks=names,
    )


if __name__ == "__main__":
    main()
