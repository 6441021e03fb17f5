"""What the collectors of YouTube, X and Reddit share: they are opt-in, and mirror deletions."""

from abc import abstractmethod
from collections.abc import Sequence
from datetime import datetime
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel, ValidationError

from filwordnet.sources.collector import Collector
from filwordnet.sources.credentials import Credentials, connection_variable
from filwordnet.sources.failures import NotSetUp, Refused, Transient
from filwordnet.sources.settings import Restricted

# What a quota is spent on.
COLLECTING = "collecting"
RECHECKING = "rechecking"
Model = TypeVar("Model", bound=BaseModel)


class RestrictedCollector(Collector):
    # How many ids `standing` takes, and what the service's own ids look like.
    lookup_size: ClassVar[int] = 100
    id_pattern: ClassVar[str]
    # The longest that the terms let text be kept without looking it up again.
    unconfirmed_days: ClassVar[int | None] = None

    @abstractmethod
    def standing(self, ids: Sequence[str]) -> dict[str, datetime | None]:
        """The ids that have not been deleted, each with the time of its last edit if known."""


def require_opt_in(name: str, settings: Restricted) -> None:
    if not settings.enabled:
        raise NotSetUp(
            f"{name} is opt-in, since its terms restrict the use of its text. Read "
            f"docs/sources.md, then set `{name}: {{enabled: true}}` in your sources.yaml."
        )


def require_key(name: str, credentials: Credentials | None, what: str) -> str:
    key = ((credentials and credentials.password) or "").strip()
    if not key:
        raise NotSetUp(
            f"Add the Airflow Connection '{name}' with {what} as its password, "
            f"or set {connection_variable(name)}."
        )
    # A client would refuse such a header, and quote it in the error.
    if not (key.isascii() and key.isprintable()):
        raise Refused(f"The password of the Connection '{name}' has characters that no key has.")
    return key


def parse(service: str, model: type[Model], answer: Any) -> Model:
    """Reads only the model's fields, and so no author. An odd answer is not an empty one."""
    try:
        return model.model_validate(answer)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"])) or "the whole"
        raise Transient(f"{service} sent an answer of an unknown form, at {place}.") from None
