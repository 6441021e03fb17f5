"""Trains the encoder's adapter, so that a word's vector shows its sense more than its sentence.

    python scripts/fit_adapter.py WORDNET.xml.gz CONFIG [STEPS]

WORDNET is Princeton WordNet as WN-LMF. For one epoch over the example sentences of its ambiguous
words, the top layers learn to pick each target's definition. The training is in English alone, and
reaches Filipino through the encoder's shared space. Fit the space again afterwards.
"""

import gzip
import random
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, linear, normalize
from transformers import AutoModel, AutoTokenizer

from filwordnet.encoder.fitted import fitted_name
from filwordnet.encoder.identity import fastest_float
from filwordnet.encoder.passages import Marked, with_headwords
from filwordnet.encoder.target import LAYERS_DROPPED, target_tokens
from filwordnet.settings import load_settings

TRAINED_LAYERS = 4
RANK = 16
BATCH = 96
USAGES_OF_A_WORD = 12


class Example(NamedTuple):
    usage: Marked
    synset: str


class LowRank(nn.Module):
    def __init__(self, base: nn.Linear) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Parameter(torch.randn(RANK, base.in_features) / base.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(base.out_features, RANK))

    def forward(self, x: Tensor) -> Tensor:
        return self.base(x) + linear(linear(x, self.down.to(x.dtype)), self.up.to(x.dtype))


def read_wordnet(path: str) -> tuple[dict[str, list[Example]], dict[str, str]]:
    """The examples of each word that has them for several senses, and each synset's gloss."""
    with gzip.open(path) as file:
        lexicon = ElementTree.parse(file).getroot()[0]
    members: dict[str, list[str]] = defaultdict(list)
    irregular: dict[str, list[str]] = defaultdict(list)
    for entry in lexicon.iter("LexicalEntry"):
        word, *forms = (e.attrib["writtenForm"] for e in entry if "writtenForm" in e.attrib)
        irregular[word] += forms
        for sense in entry.iter("Sense"):
            members[sense.attrib["synset"]].append(word)
    examples, glosses = defaultdict(list), {}
    for synset in lexicon.iter("Synset"):
        name = synset.attrib["id"]
        glosses[name] = f"{', '.join(members[name][:3])}: {synset.findtext('Definition')}"
        for text in (example.text or "" for example in synset.iter("Example")):
            for word in filter(lambda word: word.isalpha() and word.islower(), members[name]):
                forms = [f"{word}(?:s|es|d|ed|ing)?", f"{word[:-1]}(?:ing|ies|ied)"]
                forms += [f"{word}{word[-1]}(?:ed|ing)", *map(re.escape, irregular[word])]
                if match := re.search(rf"\b(?:{'|'.join(forms)})\b", text, re.IGNORECASE):
                    usage = with_headwords(text, [(word, *match.span())])[0]
                    examples[word].append(Example(usage, name))
                    break
    ambiguous = {w: found for w, found in examples.items() if len({e.synset for e in found}) > 1}
    long_enough = {
        w: [e for e in found if e.usage.text.count(" ") > 1] for w, found in ambiguous.items()
    }
    return long_enough, glosses


def batches(examples: dict[str, list[Example]]) -> Iterator[list[tuple[str, Example]]]:
    """A word's usages stay together, so that its other senses are the hard negatives."""
    groups = []
    for word, found in examples.items():
        random.shuffle(found)
        for start in range(0, len(found), USAGES_OF_A_WORD):
            groups.append([(word, e) for e in found[start : start + USAGES_OF_A_WORD]])
    random.shuffle(groups)
    batch: list[tuple[str, Example]] = []
    for group in groups:
        if len(batch := batch + group) >= BATCH:
            yield batch
            batch = []


def likeness_loss(vectors: Tensor, glosses: Tensor, senses: Tensor, words: list[str]) -> Tensor:
    """Two usages of a word should be as alike as their definitions are."""
    same_word = torch.tensor([[a == b for a in words] for b in words]).fill_diagonal_(False)
    same_sense = senses[:, None] == senses
    wanted = torch.where(same_sense, 0.85, (glosses @ glosses.T).clamp(0, 0.8))
    weights = same_word * (1 + 3 * same_sense)
    return ((vectors @ vectors.T - wanted) ** 2 * weights).sum() / weights.sum()


def main(wordnet: str, config: str, steps: str | None = None) -> None:
    random.seed(0)
    torch.manual_seed(0)
    name = load_settings().encoder
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModel.from_pretrained(name, dtype=getattr(torch, fastest_float()))
    model.eval().requires_grad_(False)
    examples, glosses = read_wordnet(wordnet)
    plan = list(batches(examples))[: int(steps) if steps else None]

    synsets = sorted({e.synset for batch in plan for word, _ in batch for e in examples[word]})
    row = {synset: index for index, synset in enumerate(synsets)}
    chunks = ([glosses[s] for s in synsets[i : i + BATCH]] for i in range(0, len(synsets), BATCH))
    cut = {"padding": True, "truncation": True, "max_length": 20, "return_tensors": "pt"}
    meanings = torch.cat([model(**tokenizer(texts, **cut)).pooler_output for texts in chunks])
    meanings = normalize(meanings.float())
    meanings = normalize(meanings - meanings.mean(0))

    depth, width = model.config.num_hidden_layers, model.config.hidden_size
    adapters = {
        (f"encoder.layer.{layer}.{path}", layer): LowRank(module)
        for layer in range(depth - TRAINED_LAYERS, depth)
        for path, module in model.encoder.layer[layer].named_modules()
        if isinstance(module, nn.Linear)
    }
    for (path, _), adapter in adapters.items():
        model.set_submodule(path, adapter)
    head, gloss_head = nn.Linear(width, width), nn.Parameter(torch.zeros(width, width))
    head.load_state_dict({"weight": model.pooler.dense.weight, "bias": torch.zeros(width)})
    low_rank = [weight for adapter in adapters.values() for weight in (adapter.down, adapter.up)]
    optimizer = torch.optim.AdamW(
        [{"params": low_rank, "lr": 2e-3}, {"params": [*head.parameters(), gloss_head], "lr": 3e-4}]
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 15, 1 - step / len(plan))
    )

    for step, batch in enumerate(plan, 1):
        words, usages = [word for word, _ in batch], [example.usage for _, example in batch]
        texts = [usage.text for usage in usages]
        tokens = tokenizer(texts, padding=True, return_offsets_mapping=True, return_tensors="pt")
        places = map(target_tokens, tokens.pop("offset_mapping").tolist(), usages)
        hidden = model(**tokens).last_hidden_state.float()
        vectors = normalize(
            head(torch.stack([h[p].mean(0) for h, p in zip(hidden, places, strict=True)]))
        )
        choices = sorted({row[example.synset] for word in words for example in examples[word]})
        senses = torch.tensor([choices.index(row[example.synset]) for _, example in batch])
        options = meanings[choices]
        loss = cross_entropy(20 * vectors @ normalize(options + options @ gloss_head).T, senses)
        loss = loss + 5 * likeness_loss(vectors, options[senses], senses, words)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        print(f"step {step} of {len(plan)}: loss {loss.item():.3f}", file=sys.stderr)

    # The last layer and the heads absorb what is particular to the task, and are not kept.
    weights = {
        f"{path}.weight.{part}": getattr(adapter, part).detach().half()
        for (path, layer), adapter in adapters.items()
        if layer < depth - LAYERS_DROPPED
        for part in ("down", "up")
    }
    target = Path(config, fitted_name(name, "adapter"))
    target.parent.mkdir(parents=True, exist_ok=True)
    save_file(weights, target)


if __name__ == "__main__":
    main(*sys.argv[1:])
