"""Spares the top layer the tokens whose vectors nobody reads. The others' vectors are unchanged."""

import threading

from torch import Tensor, nn

# In these, every step after the top layer's attention treats each token by itself.
_FAMILIES = ("bert", "roberta", "xlm-roberta")


class Narrowed:
    """A transformer that gives the vectors of the wanted tokens alone. Threads may share it."""

    def __init__(self, model: nn.Module, family: str) -> None:
        self._model = model
        self._call = call = threading.local()
        self._narrows = family in _FAMILIES
        if self._narrows:
            top = model.get_submodule("encoder.layer")[-1]  # type: ignore[index]
            top.attention.output.register_forward_pre_hook(
                lambda _, inputs: tuple(each[call.wanted][None] for each in inputs)
            )

    def __call__(self, ids: Tensor, attention: Tensor, wanted: Tensor) -> Tensor:
        """A row for each token that `wanted` marks, in order."""
        self._call.wanted = wanted
        hidden = self._model(input_ids=ids, attention_mask=attention).last_hidden_state
        return hidden[0] if self._narrows else hidden[wanted]
