from pathlib import Path

import pytest

from filwordnet import refresh
from filwordnet.errors import Conflict
from filwordnet.storage import Store

SAMPLE = Path(__file__).parents[2] / "include" / "sample"


def test_a_refresh_that_loses_in_mid_stage_is_told_who_won(tmp_path, run, monkeypatch):
    store = Store(tmp_path)
    run(store, "import", SAMPLE / "first")

    def after_another_has_published(*_):
        monkeypatch.undo()
        run(store, "import", SAMPLE / "second")
        run(store, "refresh", "--recipe", "network")

    monkeypatch.setattr("filwordnet.refresh.network.drop_stale", after_another_has_published)
    with pytest.raises(Conflict, match="became current"):
        refresh.refresh(store, recipe="network")
