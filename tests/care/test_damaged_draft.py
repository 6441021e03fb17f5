import pytest

from filwordnet.errors import Damaged
from filwordnet.refresh.publish import accept_draft, publish_refresh
from filwordnet.wordnet.release import Release, publish, require_release


def test_a_draft_with_any_table_cut_short_is_not_published(lab):
    lab.build("third")
    lab.store.replace("releases/third/examined.parquet", lab.store.read("quotes/third.parquet"))
    tables = [name for name in lab.store.names("releases/third") if name.endswith(".parquet")]
    for name in [*tables, "quotes/third.parquet"]:
        whole = lab.store.read(name)
        lab.store.replace(name, whole[:-1])
        with pytest.raises(Damaged, match=name):
            publish(Release.read(lab.store, "third"))
        lab.store.replace(name, whole)
    assert require_release(lab.store).id == "second"
    publish_refresh(lab.store, "third")
    assert require_release(lab.store).id == "third"


def test_accepting_a_draft_does_not_publish_its_damage(lab):
    lab.build("third")
    lab.store.replace("releases/third/examined.parquet", b"PAR1")
    with pytest.raises(Damaged, match="examined"):
        accept_draft(lab.store, "third")
    assert require_release(lab.store).id == "second"
