"""Runs an encoder's matrix products in 8-bit integers, on processors with AVX2 or later.

A few channels of a transformer's activations are a hundred times larger than the rest, so one scale
for all would round the rest away. Each channel is therefore scaled by its range on a fixed text,
and the weights take the inverse. Then each token gets a scale of its own, so no vector depends on
the other texts of its batch.
"""

import logging
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn

log = logging.getLogger(__name__)
CALIBRATION = Path(__file__).with_name("calibration.txt")  # model-written
_LEAST_COSINE = 0.98
_ZERO = 128
# AVX2 adds two products in 16 bits, which larger weights would overflow.
_WEIGHT_LEVELS = 64


class Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear, inputs: Tensor) -> None:
        """`inputs` are typical rows of what the layer is given."""
        super().__init__()
        # Rounded, so that processors which differ in the last digits get the same scales.
        reach = inputs.abs().amax(0).bfloat16().float()
        reach = reach.clamp(min=max(reach.median().item(), 1e-6))
        steps = (reach / linear.weight.abs().amax(0).clamp(min=1e-6)).sqrt()
        weights = linear.weight * steps
        self._factors, self._scales = (
            1 / steps,
            weights.abs().amax(1).clamp(min=1e-12) / _WEIGHT_LEVELS,
        )
        weights.div_(self._scales[:, None]).round_()
        # The bias makes up for the rounded weights at the usual input.
        usual = inputs.mean(0)
        exact = nn.functional.linear(usual, linear.weight, linear.bias)
        self._bias = exact - weights @ (usual / steps) * self._scales
        self._weights = torch.ops.onednn.qlinear_prepack(weights.to(torch.int8), None)
        self._zeros = torch.zeros(len(weights), dtype=torch.long)

    def forward(self, inputs: Tensor) -> Tensor:
        levels = inputs * self._factors
        peaks = torch.maximum(levels.amax(-1, keepdim=True), -levels.amin(-1, keepdim=True))
        steps = peaks.clamp_(min=1e-6) / 127
        # The half makes the cast round to the nearest. NumPy's is four times as fast as torch's.
        rounded = torch.from_numpy(levels.mul_(1 / steps).add_(_ZERO + 0.5).numpy().astype("uint8"))
        weights = self._weights, self._scales, self._zeros
        products = torch.ops.onednn.qlinear_pointwise(
            rounded, 1.0, _ZERO, *weights, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(self._bias, products, steps, out=products)


@torch.inference_mode()
def quantize(model: nn.Module, encode: Callable[[list[str]], Tensor]) -> None:
    """`encode` gives texts' token vectors. A model that 8 bits would harm is left as it is."""
    texts = CALIBRATION.read_text("utf-8").splitlines()
    exact = {name: part for name, part in model.named_modules() if type(part) is nn.Linear}
    quantized: dict[str, nn.Module] = {}

    def calibrate(name: str) -> Callable[[nn.Module, tuple[Tensor]], None]:
        def hook(_: nn.Module, inputs: tuple[Tensor]) -> None:
            quantized[name] = Int8Linear(exact[name], inputs[0].flatten(0, -2))

        return hook

    hooks = [part.register_forward_pre_hook(calibrate(name)) for name, part in exact.items()]
    expected = encode(texts)
    for hook in hooks:
        hook.remove()
    for name, part in quantized.items():
        model.set_submodule(name, part)
    mean = expected.mean(0)
    cosine = nn.functional.cosine_similarity(encode(texts) - mean, expected - mean).mean()
    if cosine < _LEAST_COSINE:
        log.info(
            "In 8 bits this encoder's vectors have a cosine of %.2f, so it runs in 32.", cosine
        )
        for name, part in exact.items():
            model.set_submodule(name, part)
