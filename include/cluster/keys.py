"""Generates the secrets, and writes them in the form that each service reads."""

import json
import secrets
from base64 import urlsafe_b64encode
from pathlib import Path

ADMIN_PASSWORD = "admin-password"


def new_secret(size: int) -> str:
    """In the form that Fernet asks of its 32 bytes. A multiple of three is safe in a URL."""
    return urlsafe_b64encode(secrets.token_bytes(size)).decode()


def write_keys(folder: Path, for_workers: Path, postgres: str, redis: str) -> None:
    """Write the services' keys. A secret that exists is kept."""

    def secret(name: str, size: int = 24) -> str:
        if not (folder / name).exists():
            _write(folder / name, new_secret(size) + "\n")
        return (folder / name).read_text().strip()

    secret(ADMIN_PASSWORD, 12)
    broker = f"redis://:{secret('redis-password')}@{redis}"
    database = f"postgresql+psycopg://airflow:{secret('postgres-password')}@{postgres}/postgres"
    everyones = {
        "celery": {"broker_url": f"{broker}/0", "result_backend": f"{broker}/1"},
        "api": {"secret_key": secret("api-key")},
    }
    private = {
        "core": {"fernet_key": secret("fernet-key", 32)},
        "database": {"sql_alchemy_conn": database},
        "api_auth": {"jwt_secret": secret("jwt-key", 66)},
    }
    s3 = {"accessKey": "filwordnet", "secretKey": secret("s3-key")}
    aws = {"aws_access_key_id": s3["accessKey"], "aws_secret_access_key": s3["secretKey"]}
    identity = {"name": "filwordnet", "credentials": [s3], "actions": ["Admin"]}
    # Without these, SeaweedFS's inner HTTP servers answer anyone who can reach them.
    signed = ["jwt.signing", "jwt.signing.read", "jwt.filer_signing", "jwt.filer_signing.read"]

    _write(folder / "airflow.cfg", _ini(everyones | private))
    _write(for_workers / "airflow.cfg", _ini(everyones))
    for target in (folder, for_workers):
        _write(target / "aws-credentials", _ini({"default": aws}))
    _write(folder / "redis.conf", f"requirepass {secret('redis-password')}\n")
    _write(folder / "s3.json", json.dumps({"identities": [identity]}))
    key = {"key": json.dumps(secret("storage-key"))}
    _write(folder / "security.toml", _ini(dict.fromkeys(signed, key)))


def _ini(sections: dict[str, dict[str, str]]) -> str:
    return "".join(
        f"[{section}]\n" + "".join(f"{name} = {value}\n" for name, value in options.items())
        for section, options in sections.items()
    )


def _write(file: Path, text: str) -> None:
    """Whole or not at all. Each service is another user, so only the volume keeps it private."""
    draft = file.with_name(f".{file.name}")
    draft.write_text(text)
    draft.chmod(0o644)
    draft.replace(file)
