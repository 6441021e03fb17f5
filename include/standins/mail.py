"""An SMTP server on loopback that keeps what it is sent."""

import json
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from email import message_from_bytes, policy
from typing import Any

from aiosmtpd.controller import Controller

RECIPIENT = "lab@example.org"


@dataclass
class Mailbox:
    """`environment` makes Airflow send its notices here."""

    environment: dict[str, str] = field(default_factory=dict)
    messages: list[Any] = field(default_factory=list)

    async def handle_DATA(self, server: object, session: object, envelope: Any) -> str:
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def texts(self, subject: str) -> list[str]:
        found = [message for message in self.messages if subject in message["Subject"]]
        return [message.get_body().get_content() for message in found]


@contextmanager
def mailbox() -> Iterator[Mailbox]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        host, port = probe.getsockname()
    extra = {"from_email": "airflow@example.org", "disable_ssl": True, "disable_tls": True}
    connection = {"conn_type": "smtp", "host": host, "port": port, "extra": extra}
    box = Mailbox(
        {"AIRFLOW_CONN_SMTP_DEFAULT": json.dumps(connection), "AIRFLOW_VAR_NOTIFY": RECIPIENT}
    )
    server = Controller(box, host, port, server_hostname="localhost", ready_timeout=60)
    server.start()
    try:
        yield box
    finally:
        server.stop()
