"""Names an encoder exactly, so that vectors of two encoders are never compared."""

import hashlib
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, Field

from filwordnet.encoder.scales import Scales
from filwordnet.encoder.shelf import local_folder
from filwordnet.errors import FilWordNetError
from filwordnet.keys import hex_key
from filwordnet.storage import Store

Precision = Literal["int8", "bfloat16", "float32"]


class EncoderSpec(BaseModel, frozen=True):
    model: str
    weights: str  # a hash of the folder, or the model's commit on the hub
    precision: Precision
    reading: str  # the recipe's layers, context width and fitted files
    trained: str | None = None  # a folder of the data directory, made from `model`
    scales: Scales = Scales()
    # Not recorded, since a data directory may be moved.
    home: str | None = Field(default=None, exclude=True)

    @property
    def key(self) -> str:
        parts = self.weights, self.precision, self.reading
        return hex_key(*parts, self.trained) if self.trained else hex_key(*parts)

    def kept_in(self, store: Store) -> Self:
        return self.model_copy(update={"home": store.location}) if self.trained else self

    def source(self) -> str:
        """The name or local folder to load. An encoder on S3 is fetched first."""
        if not self.trained:
            return self.model
        assert self.home, "call kept_in first"
        return str(local_folder(Store(self.home), self.trained))

    def can_reproduce(self, other: "EncoderSpec") -> bool:
        """Whether both stem from one model. Any machine can stand in for any precision."""
        return (self.weights, self.reading) == (other.weights, other.reading)


def weights_id(model: str) -> str:
    if Path(model).is_dir():
        files = [path for path in sorted(Path(model).rglob("[!.]*.*")) if path.is_file()]
        return hex_key(*(file_digest(path) for path in files if path.suffix != ".md"))
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import HFValidationError

    try:
        return Path(hf_hub_download(model, "config.json")).parent.name
    except (OSError, HFValidationError) as error:
        raise FilWordNetError(
            f"The encoder '{model}' is not a folder, and Hugging Face did not supply it. Check "
            f"`encoder` in settings.yaml, and the network. ({str(error).splitlines()[0]})"
        ) from error


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def fastest_precision() -> Precision:
    import torch

    return "int8" if has_int8() and not torch.cuda.is_available() else fastest_float()


def has_int8() -> bool:
    import torch

    return bool(torch.cpu.get_capabilities().get("avx2"))


def fastest_float() -> Precision:
    """bfloat16 where the hardware has it. Emulated, it is slower than float32."""
    import torch

    if torch.cuda.is_available():
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
    return "bfloat16" if native else "float32"
