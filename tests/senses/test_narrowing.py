import pytest
import torch
import transformers

from filwordnet.encoder.narrowing import Narrowed


@pytest.mark.parametrize("family", ["bert", "roberta", "xlm-roberta", "distilbert", "mpnet"])
@torch.inference_mode()
def test_the_wanted_tokens_have_the_vectors_of_the_whole_model(family):
    transformers.set_seed(0)
    sizes = {"vocab_size": 50, "hidden_size": 24, "num_hidden_layers": 2, "num_attention_heads": 2}
    model = transformers.AutoModel.from_config(transformers.AutoConfig.for_model(family, **sizes))
    ids, mask = torch.randint(5, 50, (3, 9)), torch.arange(9) < torch.tensor([[9], [7], [4]])
    wanted = mask & (torch.arange(mask.numel()).view(mask.shape) % 4 == 0)
    whole = model.eval()(input_ids=ids, attention_mask=mask).last_hidden_state
    torch.testing.assert_close(Narrowed(model, family)(ids, mask, wanted), whole[wanted])
