import random
from pathlib import Path

import pytest

from filwordnet.care.verifying import verify
from filwordnet.corpus.prepare import prepare
from filwordnet.encoder.shelf import local_folder
from filwordnet.errors import Damaged, FilWordNetError, Missing
from filwordnet.review.log import read_log
from filwordnet.storage import Store
from filwordnet.wordnet.release import current_release
from tests.care.conftest import CareLab

KINDS = [
    "format.json",
    "documents/balita/second/*",
    "manifests/second/*",
    "sentences/*/*",
    "vectors/*/*",
    "encoders/*/model.safetensors",
    "releases/second/release.json",
    "releases/second/contents.json",
    "releases/second/gate.txt",
    "releases/second/links.parquet",
    "releases/first/assignments/*",
    "quotes/second.parquet",
    "quotes/review/*",
    "review/decisions/*1.json",
    "review/decisions/*2.json",
    "tombstones/*",
    "counted/*",
    "pointers/corpus/*1.json",
    "pointers/corpus/*2.json",
    "pointers/release/*3.json",
    "exports/second/wordnet.csv",
    "editions/1/wordnet.xml.gz",
]


def cut(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def flip(path):
    data = bytearray(path.read_bytes())
    data[random.Random(path.suffix).randrange(len(data) // 2)] ^= 1
    path.write_bytes(data)


def test_a_whole_directory_passes_and_is_not_changed(lab):
    before = lab.files()
    (Path(lab.store.location) / "our notes.json").write_text("not ours to judge")
    assert "none is damaged" in lab("verify")
    assert lab.json("verify")["unsealed"] == 0
    assert before.items() < lab.files().items()


@pytest.mark.parametrize("harm", [cut, flip, Path.unlink])
def test_each_kind_of_file_is_named_alone(lab, harm):
    for pattern in KINDS:
        path = lab.path(pattern)
        if pattern.startswith("vectors"):
            path = Path(
                lab.store.address(*lab.store.read_json("releases/second/contents.json")["vectors"])
            )
        whole = path.read_bytes()
        harm(path)
        found = [fault.file for fault in verify(Store(lab.store.location, to_mend=True)).damaged]
        assert list(map(lab.store.address, found)) == [str(path)]
        path.write_bytes(whole)


def test_what_an_interruption_would_explain_is_only_noted(lab):
    lab.store.create("documents/balita/third/a.parquet", lab.path("documents/*/*/*").read_bytes())
    lab.store.delete("editions/1/SHA256SUMS")
    printed = lab("verify")
    assert "documents/balita/third/a.parquet" in printed and "editions/1 has no SHA" in printed


def test_a_mistyped_directory_does_not_pass(tmp_path):
    with pytest.raises(FilWordNetError, match="not a data directory"):
        CareLab(tmp_path / "typo")("verify")


def test_mending_removes_only_what_is_made_again(lab):
    lab.build("third")
    lab.store.create("builds/third/plan.json", b"{")
    lost = "releases/second/counts.parquet"
    for name in ("format.json", "exports/second/wordnet.csv", lost):
        cut(lab.path(name))
    assert lab.run("verify", "--mend").exit_code == 3
    assert lab.damaged() == [lost] and lab.store.exists(lost)
    assert not [
        name for name in lab.files() if name.split("/")[1:2] == ["third"] and "release" in name
    ]
    assert not lab.store.names("builds") and not lab.store.names("exports/second")


def test_whatever_meets_damage_names_the_file(lab):
    def meets(error, pattern, harm, call):
        harm(path := lab.path(pattern))
        with pytest.raises(error, match=str(path)):
            call()

    encoder = lab.path("encoders/*").name
    meets(Damaged, "encoders/*/model.*", flip, lambda: local_folder(lab.store, encoder))
    meets(Missing, "releases/second/links.parquet", Path.unlink, lambda: lab("show", "aso"))
    meets(Damaged, "releases/second/senses.parquet", flip, lambda: lab("show", "aso"))
    meets(Missing, "review/decisions/*1.json", Path.unlink, lambda: read_log(lab.store))
    meets(Damaged, "sentences/*/*", cut, lambda: lab.collect("third"))
    meets(Missing, "pointers/corpus/*1.json", Path.unlink, lambda: prepare(lab.store))


@pytest.mark.parametrize(
    "command",
    [
        *["import FILE", "finetune", "refresh", "show aso", "tag FILE", "diff", "status"],
        *["export --out OUT", "gate", "accept a", "discard a", "rollback", "purge --source news"],
        *["verify --mend", "clean", "backup OUT", "restore OUT", "edition freeze 2", "base drop"],
        *["base use FILE", "network layers", "review log", "evaluate coverage FILE"],
    ],
)
def test_a_newer_format_is_refused_and_left_alone(command, tmp_path):
    lab, places = CareLab(tmp_path / "data"), {"FILE": __file__, "OUT": tmp_path / "out"}
    lab.store.replace("format.json", b'{"version": 2}')
    with pytest.raises(FilWordNetError, match=r"has format 2.*Upgrade"):
        lab(*(places.get(word, word) for word in command.split()))
    assert list(lab.files()) == ["format.json"] and not places["OUT"].exists()


def test_what_stays_open_notices_a_newer_format(lab):
    lab.store.replace("format.json", b'{"version": 2}')
    with pytest.raises(FilWordNetError, match="has format 2"):
        current_release(lab.store)
