import logging
from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("tests.sources.contract", "tests.sources.lab")


@pytest.fixture
def lab(tmp_path, monkeypatch, caplog):
    """Every test that uses it also shows that no key reached a log or the data directory."""
    from tests.sources.lab import Lab

    caplog.set_level(logging.DEBUG)
    with ExitStack() as stack:
        lab = Lab(tmp_path, monkeypatch, stack)
        yield lab
    lab.assert_no_secret("\n".join(map(caplog.handler.format, caplog.get_records("call"))))
