import pytest

from filwordnet.errors import Conflict, FilWordNetError
from filwordnet.export.bundle import Bundle
from filwordnet.refresh.publish import publish_refresh
from filwordnet.wordnet.gate import judge
from filwordnet.wordnet.release import require_release, table_name
from tests.export.conftest import DOG, RELATIONS, SENSES


def failures(draft):
    return {check.name: check.detail for check in judge(draft).checks if not check.passed}


def without(key, **tests):
    return lambda rows: [
        r for r in rows if r["sense"] != key or any(r[k] != v for k, v in tests.items())
    ]


def words(number, senses=1, first=0, **columns):
    return {
        f"w{word}s{sense}": {"word": f"salita{word}"} | columns
        for word in range(first, first + number)
        for sense in range(senses)
    }


def linked(senses):
    return {key: row | {"link": DOG | {"synset": key}} for key, row in senses.items()}


@pytest.mark.parametrize(
    ("rule", "damage"),
    [
        ("listed once", {"senses": lambda rows: [*rows, rows[-1]]}),
        ("has a count", {"counts": without("aso2")}),
        ("has a centroid", {"centroids": without("aso2")}),
        ("Examples belong", {"examples": lambda rows: [r | {"sense": "x"} for r in rows]}),
        ("Redirects lead", {"redirects": lambda _: [{"old": "a", "new": "b"}]}),
        ("Links belong", {"links": lambda rows: [*rows, rows[-1] | {"sense": "x"}]}),
        ("share its link", {"links": without("ayam1")}),
        ("No two synsets", {"links": lambda rows: [r | DOG for r in rows]}),
        ("has its reverse", {"relations": without("hayop1", other_sense="aso1")}),
        ("between 0 and 1", {"links": lambda rows: [r | {"confidence": 1.5} for r in rows]}),
    ],
)
def test_each_rule_of_integrity_can_fail(empty, rule, damage):
    [failed] = failures(empty.draft("first", changes=damage))
    assert rule in failed


@pytest.mark.parametrize(
    ("added", "rule", "named"),
    [
        ([("hayop1", "hypernym", "init1"), ("alinsangan1", "hypernym", "ayam1")], "above", "hayop"),
        ([("init1", "holo_part", "aso2"), ("aso2", "holo_part", "init1")], "above", "init"),
        ([("init1", "antonym", "init1")], "join two senses", "init"),
    ],
)
def test_a_cycle_is_found_and_named(empty, added, rule, named):
    [(failed, detail)] = failures(empty.draft("first", SENSES, RELATIONS + added)).items()
    assert rule in failed and named in detail


@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param(
            words(20, count=20),
            words(20, 4, count=500) | words(300, first=20),
            id="tiny, then large",
        ),
        pytest.param(
            words(40), words(40, count=105) | words(4, 2, count=60), id="a few new senses"
        ),
        pytest.param(words(2), words(2, 2, count=50), id="two words gain a sense"),
        pytest.param(words(40), words(40, word="isa"), id="senses move to another headword"),
        pytest.param(words(40), words(40, 5, usages=0, count=0) | words(40), id="a base is added"),
        pytest.param(words(40, usages=0) | words(2), words(2), id="a base is dropped"),
        pytest.param(words(40), linked(words(40)), id="links arrive"),
    ],
)
def test_an_ordinary_refresh_passes(empty, before, after):
    empty.release("first", before, [])
    assert failures(empty.draft("second", after, [])) == {}


def test_rejected_senses_are_no_loss(small):
    small.review(
        *({"kind": "judge_sense", "sense": key, "verdict": "reject"} for key in ("aso1", "aso2"))
    )
    assert failures(small.draft("second")) == {}


MERGED = {"redirects": lambda _: [{"old": f"s{key}", "new": "one"} for key in words(40)]}


@pytest.mark.parametrize(
    ("after", "changes", "failed"),
    [
        (linked(words(39)), {}, {"lost_words", "lost_senses", "lost_synsets"}),
        (linked(words(40, 2, count=55)), {}, {"more_senses_per_word"}),
        (words(40), {}, {"fewer_links"}),
        (linked(words(40, count=10)), {}, {"fewer_sentences"}),
        (words(40, synset="one", link=DOG), MERGED, {"fewer_synsets"}),
    ],
)
def test_damage_fails_the_comparison(empty, after, changes, failed):
    empty.release("first", linked(words(40)), [])
    assert failures(empty.draft("second", after, [], changes)).keys() == failed


@pytest.fixture
def stopped(empty):
    empty.release("first", words(40), [])
    empty.draft("second", words(38), [])
    with pytest.raises(FilWordNetError, match=r"(?s)salita38, salita39.*filwordnet accept second"):
        publish_refresh(empty.store, "second")
    return empty


def test_a_failed_draft_waits_with_its_report_until_it_is_accepted(stopped):
    status = stopped.json("status")
    assert (status["current"], status["waiting_drafts"]) == ("first", ["second"])
    assert "FAILED lost_words: 2 of 40" in stopped("gate")
    assert stopped.store.read("releases/second/gate.txt").decode().startswith(stopped("gate"))
    assert stopped.json("diff", "first", "second")["removed_words"] == ["salita38", "salita39"]
    assert "Published release second" in stopped("accept", "sec")
    report = stopped.json("gate")
    assert (report["release"], report["passed"]) == ("second", False) and report["accepted"]
    assert Bundle.of_release(stopped.store, "second").checksums()
    with pytest.raises(FilWordNetError, match="was published"):
        stopped("discard", "second")


def test_a_raised_limit_lets_the_same_draft_pass(stopped, config):
    limits = "gate: {lost_words: 0.05, lost_senses: null, lost_synsets: 1}"
    (config / "publishing.yaml").write_text(limits)
    publish_refresh(stopped.store, "second")
    assert require_release(stopped.store).id == "second"


def test_an_overtaken_draft_cannot_be_accepted(stopped):
    stopped.release("third", words(40), [])
    assert stopped.json("status")["waiting_drafts"] == []
    with pytest.raises(Conflict):
        stopped("accept", "second")


def test_an_unreadable_draft_can_only_be_discarded(stopped):
    stopped.store.replace(table_name("second", "quotes"), b"cut short")
    with pytest.raises(FilWordNetError, match=r"(?s)cannot be read.*discard second"):
        stopped("accept", "second")
    stopped("discard", "second")
    assert not [name for name in stopped.store.names("") if "second" in name]
