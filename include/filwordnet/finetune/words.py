"""The objective on the target word: say from a word's vector what it stands for.

Some words of a sentence are swapped for random ones, and the vector of each must come near that of
the word it replaced. So the encoder learns to believe the context where it contradicts the word,
as it does when a word has a sense that the encoder does not know. The other words are held where
the untrained encoder puts them. A reviewed usage must come near the mean of its sense, and so move
away from the word's other senses.
"""

import copy
import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

import torch
from safetensors.torch import load_file
from sentence_transformers import SentenceTransformer
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from filwordnet.encoder.fitted import fitted_files
from filwordnet.encoder.identity import fastest_float
from filwordnet.encoder.passages import Marked, passages, with_headwords
from filwordnet.encoder.space import content_words
from filwordnet.encoder.target import LAYERS_DROPPED, TargetEncoder, in_space, target_tokens
from filwordnet.finetune.model import backbone_of, remove_adapters, top_layers
from filwordnet.finetune.run import Run
from filwordnet.keys import int_key

Row = dict[str, Any]
_SENTENCES_COUNTED = 20_000
_MOST_WORDS = 6_000
_SWAPPED_SHARE = 0.3
_USAGES_PER_SENSE = 20
_REVIEWED_WIDTH = 16
_SCALE = 15
_HOLD = 10
_HELD = -1


class WordClasses:
    """What a target may stand for: the frequent words, and then the reviewed senses."""

    def __init__(self, run: Run, sentences: Sequence[str], reviewed: Sequence[Row]) -> None:
        counts = Counter(
            word
            for text in sentences[:_SENTENCES_COUNTED]
            for word, start, _ in content_words(text)
            if text[start].islower()
        )
        self._run, self._counts = run, dict(counts.most_common(_MOST_WORDS))
        self._words, self._odds = list(self._counts), list(accumulate(self._counts.values()))
        self._index = {word: index for index, word in enumerate(self._words)}
        senses: dict[str, list[Marked]] = defaultdict(list)
        for usage in sorted(reviewed, key=lambda usage: usage["sentence"]):
            span = usage["word"], usage["start"], usage["stop"]
            senses[usage["sense"]] += passages(usage["text"], [span], _REVIEWED_WIDTH)
        self._senses = [usages[:_USAGES_PER_SENSE] for usages in senses.values() if len(usages) > 1]

    def __len__(self) -> int:
        return len(self._words) + len(self._senses)

    def reviewed_rows(self) -> list[Row]:
        return [
            usage._asdict() | {"sense": index}
            for index, usages in enumerate(self._senses, len(self._words))
            for usage in usages
        ]

    def targets(self, row: Row) -> list[tuple[Marked, int]]:
        """A row's marked words, all in one text, each with its class or else _HELD."""
        if row["sense"] is not None:
            return [(Marked(row["text"], row["start"], row["end"]), row["sense"])]
        chance = random.Random(int_key(self._run.seed, row["text"]))
        words = content_words(row["text"])
        known = [place for place, word in enumerate(words) if word[0] in self._index]
        classes = [_HELD] * len(words)
        for place in chance.sample(known, round(_SWAPPED_SHARE * len(known))):
            word, start, end = words[place]
            classes[place] = self._index[word]
            words[place] = chance.choices(self._words, cum_weights=self._odds)[0], start, end
        return list(zip(with_headwords(row["text"], words), classes, strict=True))

    def batch(self, rows: Sequence[Row], tokenizer: Any, most: int) -> dict[str, Tensor]:
        """The tokens, and as `label` a row for each target: its text, span of tokens and class."""
        targets = [self.targets(row) for row in rows]
        tokens = tokenizer(
            [found[0][0].text if found else "" for found in targets],
            padding=True,
            truncation=True,
            max_length=most,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        labels = [
            (row, places[0], places[-1], index)
            for row, offsets in enumerate(tokens["offset_mapping"].tolist())
            for usage, index in targets[row]
            if (places := target_tokens(offsets, usage)) != [0]
        ]
        inputs = {f"text_{key}": tokens[key] for key in ("input_ids", "attention_mask")}
        return inputs | {"label": torch.tensor(labels, dtype=torch.long).reshape(-1, 4)}

    def loss(self, model: SentenceTransformer) -> "TargetLoss":
        """Each class's vector is as the encoder gives it before training."""
        fitted = fitted_files(source := self._run.start())
        encode = TargetEncoder(source, fastest_float(), fitted)
        words = torch.from_numpy(encode([Marked(word, 0, len(word)) for word in self._words]))
        # Words without a context have much in common.
        means = [words - words.mean(0)]
        if self._senses:
            vectors = torch.from_numpy(encode([usage for own in self._senses for usage in own]))
            means += [own.mean(0)[None] for own in vectors.split(list(map(len, self._senses)))]
        counts = torch.tensor([*self._counts.values(), *map(len, self._senses)])
        space = load_file(fitted["space"]) if "space" in fitted else {}
        return TargetLoss(model, normalize(torch.cat(means)), counts.log(), space)


class TargetLoss(nn.Module):
    def __init__(
        self, model: SentenceTransformer, means: Tensor, prior: Tensor, space: Mapping[str, Tensor]
    ) -> None:
        super().__init__()
        self.model, self._is_mixed = model, fastest_float() == "bfloat16"
        self._means, self._prior = means.to(model.device), prior.to(model.device)
        self._space = {name: tensor.to(model.device) for name, tensor in space.items()}
        self._layers = top_layers(backbone_of(model))[:-LAYERS_DROPPED]
        self._untrained = copy.deepcopy(self._layers).requires_grad_(False)
        remove_adapters(self._untrained)

    def forward(self, features: list[dict[str, Tensor]], labels: Tensor) -> Tensor:
        rows, first, last, classes = labels.T
        places = torch.arange(features[0]["input_ids"].shape[1], device=labels.device)
        inside = ((first[:, None] <= places) & (places <= last[:, None])).float()
        trained, untrained = (
            in_space(torch.einsum("ut,uth->uh", inside, states.float()[rows]), self._space)
            for states in self._states(features[0])
        )
        is_held = classes == _HELD
        # With the prior given, a vector need not say how frequent its word is.
        logits = _SCALE * trained[~is_held] @ self._means.T + self._prior
        naming = cross_entropy(logits, classes[~is_held], reduction="sum")
        drift = ((trained - untrained)[is_held] ** 2).sum()
        return naming / max(len(logits), 1) + _HOLD * drift / max(len(labels), 1)

    def _states(self, tokens: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        """From the layers in training and from their untrained copies, over one shared base."""
        calls = []
        # The trainer turns mixed precision on only for the whole model's forward pass.
        with (
            torch.autocast(self.model.device.type, torch.bfloat16, self._is_mixed),
            self._layers[0].register_forward_pre_hook(
                lambda _, args, options: calls.append((args, options)), with_kwargs=True
            ),
        ):
            output = backbone_of(self.model)(**tokens, output_hidden_states=True)
            (states, *others), options = calls[0]
            for layer in self._untrained:
                states = layer(states, *others, **options)
                states = states[0] if isinstance(states, tuple) else states
        return output.hidden_states[-1 - LAYERS_DROPPED], states
