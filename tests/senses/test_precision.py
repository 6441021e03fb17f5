import pytest
import torch

from filwordnet.encoder.identity import has_int8
from filwordnet.encoder.quantized import Int8Linear, quantize

pytestmark = pytest.mark.skipif(not has_int8(), reason="the processor lacks AVX2")


def test_a_few_huge_channels_do_not_round_the_others_away():
    torch.manual_seed(0)
    shape = 256, 512
    linear, reach = torch.nn.Linear(*shape), torch.ones(shape[0])
    reach[:3] = 100
    with torch.inference_mode():
        linear.weight[:, :3] /= 100
        quantized = Int8Linear(linear, torch.randn(500, shape[0]) * reach)
        inputs = torch.randn(20, shape[0]) * reach
        assert torch.cosine_similarity(quantized(inputs), linear(inputs)).min() > 0.995
        assert torch.equal(quantized(inputs[:2]), quantized(inputs)[:2])


def test_a_model_that_8_bits_would_harm_is_left_alone():
    torch.manual_seed(0)
    model, inputs = torch.nn.Sequential(torch.nn.Linear(64, 64)), torch.randn(100, 64)
    # All that tells these rows apart is far smaller than one step.
    quantize(model, lambda _: model(100 + inputs / 10))
    assert type(model[0]) is torch.nn.Linear
    quantize(model, lambda _: model(inputs))
    assert type(model[0]) is Int8Linear
