"""The encoder's speed in each precision, its cosine to float32, and its share of the peak rate.

    python -m benchmarks.speed.tokens [--model NAME] [--repeats N]

The peak is that of the bare matrix products of the same shapes, on every core or on the GPU.
"""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from filwordnet.encoder.fitted import fitted_files
from filwordnet.encoder.identity import Precision, fastest_float, fastest_precision
from filwordnet.encoder.passages import Marked, passages
from filwordnet.encoder.space import content_words
from filwordnet.encoder.target import LAYERS_DROPPED, TargetEncoder, device, target_tokens
from filwordnet.settings import Settings

_SAMPLE = Path(__file__).parents[2] / "include" / "sample"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=Settings().encoder)
    parser.add_argument("--repeats", type=int, default=1, help="of the text, to fill a GPU")
    arguments = parser.parse_args()
    usages, model = _usages(arguments.repeats), arguments.model
    config = transformers.AutoConfig.from_pretrained(model)
    operations, tokens = _work(usages, model, config)
    width, inner = config.hidden_size, config.intermediate_size
    precisions: list[Precision] = ["float32", fastest_float(), fastest_precision()]
    exact = None
    for precision in dict.fromkeys(precisions):
        encode = TargetEncoder(model, precision, fitted_files(model))
        encode(usages[:100])
        started = time.perf_counter()
        vectors = encode(usages)
        seconds = time.perf_counter() - started
        exact = vectors if exact is None else exact
        cosines, peak = np.sum(vectors * exact, 1), _peak(precision, width, inner)
        print(
            f"{precision} on {device()}: {tokens / seconds:,.0f} tokens a second, "
            f"{operations / seconds / peak:.0%} of a peak of {peak / 1e9:,.0f} GOP/s; "
            f"cosine to float32 {cosines.mean():.4f}, least {cosines.min():.3f}"
        )


def _usages(repeats: int) -> list[Marked]:
    lines = [line for path in _SAMPLE.glob("first/*") for line in path.read_text().splitlines()]
    texts = [f"{json.loads(line)['text']} {number}" for number in range(repeats) for line in lines]
    width = Settings().default.context_words
    return [usage for text in texts for usage in passages(text, content_words(text)[::6], width)]


def _work(usages: list[Marked], model: str, config: Any) -> tuple[int, int]:
    """The operations of the matrix products, and the tokens that they are for."""
    texts = list({usage.text for usage in usages})
    read = transformers.AutoTokenizer.from_pretrained(model)(texts, return_offsets_mapping=True)
    offsets = dict(zip(texts, read["offset_mapping"], strict=True))
    tokens = sum(map(len, offsets.values()))
    targets = {(u.text, token) for u in usages for token in target_tokens(offsets[u.text], u)}
    width, layers = config.hidden_size, config.num_hidden_layers - LAYERS_DROPPED
    attention, rest = 3 * width * width, width * (width + 2 * config.intermediate_size)
    spared = (tokens - len(targets)) * rest  # in the top layer
    return 2 * (tokens * layers * (attention + rest) - spared), tokens


def _peak(precision: Precision, width: int, inner: int) -> float:
    rows = 16_384 if device() == "cuda" else 2_048
    product = _product(precision, rows, inner, width)
    times = []
    for _ in range(10):
        started = time.perf_counter()
        for _ in range(10):
            result = product()
        # Waits for a GPU.
        result[0, 0].item()
        times.append((time.perf_counter() - started) / 10)
    return 2 * rows * width * inner / min(times)


def _product(precision: Precision, rows: int, inner: int, width: int) -> Callable[[], torch.Tensor]:
    left, right = (torch.randint(64, (size, inner), device=device()) for size in (rows, width))
    if precision != "int8":
        left, right = (each.to(getattr(torch, precision)) for each in (left, right))
        return lambda: left @ right.T
    levels, packed = left.byte(), torch.ops.onednn.qlinear_prepack(right.char(), None)
    weights = packed, torch.ones(width), torch.zeros(width, dtype=torch.long)
    return lambda: torch.ops.onednn.qlinear_pointwise(
        levels, 1.0, 0, *weights, None, 1.0, 0, torch.float32, "none", [], ""
    )


if __name__ == "__main__":
    main()
