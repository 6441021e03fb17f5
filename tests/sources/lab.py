"""A data directory and a settings folder whose collectors reach only stand-ins."""

from collections import Counter
from datetime import timedelta
from pathlib import Path

from filwordnet.corpus.documents import read_manifests
from filwordnet.sources.credentials import connection_variable, from_environment
from filwordnet.sources.interval import DAILY, now
from filwordnet.sources.registry import SOURCES
from filwordnet.sources.runner import collect
from filwordnet.storage import Store
from standins.launch import configure
from standins.timeline import AUTHOR


def days_ago(days):
    return DAILY.around(now() - timedelta(days=days))


class Lab:
    def __init__(self, folder, monkeypatch, stack):
        self.folder, self._monkeypatch, self._stack = folder, monkeypatch, stack
        self.store = Store(folder / "data")
        self.standins = []
        self.reasons = []
        self._changes = []
        for name in SOURCES:
            monkeypatch.delenv(connection_variable(name), raising=False)

    def serve(self, standin, **settings):
        """Start a stand-in. `settings` go under its name in sources.yaml."""
        self.standins.append(self._stack.enter_context(standin))
        self.set(**({standin.source: settings} if settings else {}))
        return standin

    def set(self, file="sources.yaml", **settings):
        """Change settings. It also puts back the stand-ins' Connections."""
        self._changes.append({file: settings})
        for name, value in configure(self.folder / "config", self.standins, *self._changes).items():
            self._monkeypatch.setenv(name, value)

    @property
    def source(self):
        return SOURCES[self.standins[-1].source]

    @property
    def credentials(self):
        return from_environment(self.source.connection_id)

    def collect(self, interval, **options):
        options.setdefault("credentials", self.credentials)
        outcome = collect(self.store, self.source.name, interval, **options)
        self.reasons.append(outcome.reason)
        return outcome

    def documents(self):
        parts = [part for manifest in read_manifests(self.store) for part in manifest.parts]
        return [row for part in parts for row in self.store.read_table(part.name).to_pylist()]

    def ids(self):
        """The stored ids, none of which may be there twice."""
        counts = Counter(document["id"] for document in self.documents())
        assert [id for id, count in counts.items() if count > 1] == []
        return set(counts)

    def assert_no_secret(self, logs):
        connections = filter(None, (standin.connection() for standin in self.standins))
        written = [logs, *self.reasons]
        for file in Path(self.store.location).rglob("*.json"):
            written.append(file.read_text("utf-8"))
        for file in Path(self.store.location).glob("documents/**/*.parquet"):
            name = str(file.relative_to(self.store.location))
            written.append(str(self.store.read_table(name).to_pydict()))
        for secret in [AUTHOR, *(connection["password"] for connection in connections)]:
            assert not any(secret in text for text in written), secret
