"""What a colleague's login is, in the cluster and under `make up`."""

import re
from enum import StrEnum

from filwordnet.errors import BadInput

ADMIN = "admin"


class Role(StrEnum):
    READER = "reader"
    REVIEWER = "reviewer"
    NONE = "none"


AIRFLOW_ROLES = {Role.READER: "viewer", Role.REVIEWER: "user"}


def check_login(name: str) -> None:
    if not re.fullmatch(r"\w[\w.@-]{0,63}", name):
        raise BadInput(f"'{name}' cannot be a login. Use up to 64 letters, digits and . @ - _")
    if name.lower() == ADMIN:
        raise BadInput(f"'{name}' is the administrator's login. Pick another.")
