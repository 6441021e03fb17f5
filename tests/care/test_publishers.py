from filwordnet.errors import Conflict
from filwordnet.refresh.publish import publish_refresh
from filwordnet.storage import Store
from filwordnet.wordnet import release
from tests.care.conftest import CareLab


def test_of_two_publishers_at_once_one_wins_and_the_other_is_told(any_store, monkeypatch):
    lab, names = CareLab(any_store.location), ("ours", "theirs")
    for name in names:
        lab.draft(name)
    record_contents, outcomes = release.record_contents, {}

    def publish(name):
        try:
            outcomes[name] = publish_refresh(Store(any_store.location), name)
        except Conflict as error:
            outcomes[name] = error

    def the_other_comes_between(store, record):
        record_contents(store, record)
        if record["id"] == "ours":
            publish("theirs")

    monkeypatch.setattr(release, "record_contents", the_other_comes_between)
    publish("ours")
    assert outcomes["theirs"].startswith("Published release theirs")
    assert "Release theirs became current after ours was begun" in str(outcomes["ours"])
    assert release.published_ids(any_store) == {"theirs"} and not lab.damaged()
