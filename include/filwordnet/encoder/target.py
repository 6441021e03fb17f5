"""The default encoder: the vector of the target word itself, in its passage."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

import numpy as np
import torch
import transformers
from joblib import cpu_count
from safetensors.torch import load_file

from filwordnet.encoder.fitted import Part
from filwordnet.encoder.identity import Precision, has_int8
from filwordnet.encoder.narrowing import Narrowed
from filwordnet.encoder.passages import Marked
from filwordnet.encoder.quantized import quantize
from filwordnet.encoder.vectors import Vectors

# The last layer serves the whole sentence; the one under it keeps more of the word.
LAYERS_DROPPED = 1
_MOST_TOKENS = 256
_BATCH_TOKENS = {"cpu": 512, "cuda": 16_384}


class TargetEncoder:
    def __init__(self, model: str, precision: Precision, fitted: Mapping[Part, Path]) -> None:
        # It would list the dropped layer's weights as a surprise.
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._device = device()
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(model)
        config = transformers.AutoConfig.from_pretrained(model)
        config.num_hidden_layers = max(1, config.num_hidden_layers - LAYERS_DROPPED)
        layers = transformers.AutoModel.from_pretrained(
            model, config=config, dtype=torch.float32 if precision == "int8" else precision
        )
        add_adapter(layers, fitted)
        self._model = Narrowed(layers.to(self._device).eval(), config.model_type)
        if precision == "int8" and self._device == "cpu" and has_int8():
            quantize(layers, self._token_vectors)
        self._space = load_file(fitted["space"], self._device) if "space" in fitted else None

    def __call__(self, usages: Sequence[Marked]) -> Vectors:
        """Unit vectors. A passage is encoded once, however many of its words are asked for."""
        rows_of = defaultdict(list)
        for row, usage in enumerate(usages):
            rows_of[usage.text].append(row)
        rows = list(rows_of.values())
        tokens = self._tokenizer(
            list(rows_of), return_offsets_mapping=True, truncation=True, max_length=_MOST_TOKENS
        )

        def encode(batch: list[int]) -> tuple[list[int], Vectors]:
            targets = [(place, row) for place, text in enumerate(batch) for row in rows[text]]
            ids = [tokens["input_ids"][text] for text in batch]
            offsets = [tokens["offset_mapping"][text] for text in batch]
            words = [
                [
                    place * len(ids[0]) + token
                    for token in target_tokens(offsets[place], usages[row])
                ]
                for place, row in targets
            ]
            return [row for _, row in targets], self._encode(ids, words)

        batches = _batches([len(ids) for ids in tokens["input_ids"]], _BATCH_TOKENS[self._device])
        # A batch for each core is faster than every core on one batch, and shares the weights.
        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        try:
            with ThreadPoolExecutor(cpu_count() if self._device == "cpu" else 1) as pool:
                order, vectors = zip(*pool.map(encode, batches), strict=True)
        finally:
            torch.set_num_threads(threads)
        return np.concatenate(vectors)[np.argsort(np.concatenate(order))]

    def _token_vectors(self, texts: list[str]) -> torch.Tensor:
        padded, mask = self._padded(self._tokenizer(texts)["input_ids"])
        return self._model(padded, mask, torch.ones_like(mask))[mask.flatten()]

    def _padded(self, ids: list[list[int]]) -> tuple[torch.Tensor, torch.Tensor]:
        lengths = np.array([len(own) for own in ids])
        mask = np.arange(lengths.max()) < lengths[:, None]
        padded = np.full(mask.shape, self._tokenizer.pad_token_id)
        padded[mask] = list(chain.from_iterable(ids))
        return self._tensor(padded), self._tensor(mask)

    @torch.inference_mode()
    def _encode(self, ids: list[list[int]], words: list[list[int]]) -> Vectors:
        """A word is the places of its tokens in the padded batch, and its vector is their mean."""
        padded, mask = self._padded(ids)
        places, tokens = np.unique(list(chain.from_iterable(words)), return_inverse=True)
        wanted = np.isin(np.arange(mask.numel()).reshape(mask.shape), places)
        hidden = self._model(padded, mask, self._tensor(wanted)).float()
        starts = self._tensor(np.cumsum([0, *map(len, words[:-1])]))
        vectors = torch.nn.functional.embedding_bag(self._tensor(tokens), hidden, starts)
        return in_space(vectors, self._space).cpu().numpy()

    def _tensor(self, array: np.ndarray) -> torch.Tensor:
        return torch.from_numpy(array).to(self._device)


def device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


def in_space(vectors: torch.Tensor, space: Mapping[str, torch.Tensor] | None) -> torch.Tensor:
    vectors = torch.nn.functional.normalize(vectors)
    if space:
        vectors = (vectors - space["mean"]) @ space["projection"].float()
    return torch.nn.functional.normalize(vectors)


def target_tokens(offsets: Sequence[tuple[int, int]], usage: Marked) -> list[int]:
    """The tokens that overlap the word, or the first token if the tokenizer dropped it."""
    inside = [
        index
        for index, (start, end) in enumerate(offsets)
        if start < end and start < usage.end and end > usage.start
    ]
    return inside or [0]


def _batches(lengths: Sequence[int], most_tokens: int) -> Iterator[list[int]]:
    """Texts of like length, longest first, so that little is padding."""
    order = sorted(range(len(lengths)), key=lambda index: -lengths[index])
    start = 0
    while start < len(order):
        size = max(1, most_tokens // lengths[order[start]])
        yield order[start : start + size]
        start += size


@torch.no_grad()
def add_adapter(model: torch.nn.Module, fitted: Mapping[Part, Path]) -> None:
    adapter = load_file(fitted["adapter"]) if "adapter" in fitted else {}
    for name, weight in model.named_parameters():
        if f"{name}.up" in adapter:
            change = adapter[f"{name}.up"].float() @ adapter[f"{name}.down"].float()
            weight.copy_(weight.float() + change.to(weight.device))
