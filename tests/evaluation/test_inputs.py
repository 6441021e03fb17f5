import gzip
import json

import pytest

from filwordnet.errors import BadInput
from filwordnet.evaluation.labelled import read_labelled, sample
from filwordnet.evaluation.reference import read_reference
from filwordnet.evaluation.sweep import variants
from filwordnet.settings import Settings

USAGE = {"lemma": "baka", "sentence": "baka umulan", "start": 0, "end": 4}
REFERENCE = "wordid,lemma,synsetid\n1,bahay,10\n2,tahanan,10\n3,ibig_sabihin,20\n4,niño,20\n"
SYNSETS = [{"bahay", "tahanan"}, {"ibig sabihin", "niño"}]


def labelled(tmp_path, *fields):
    path = tmp_path / "usages.jsonl.gz"
    path.write_bytes(gzip.compress("\n".join(json.dumps(USAGE | one) for one in fields).encode()))
    return read_labelled(path)


def test_labels_may_be_numbers_and_periods_capitalised(tmp_path):
    fields = [(0, "Old"), (0.0, "old"), ("0 ", "NEW"), ("none", "new")]
    usages = labelled(tmp_path, *({"sense": sense, "period": period} for sense, period in fields))
    assert [usage["sense"] for usage in usages] == ["0", "0", "0", "none"]
    assert [usage["period"] for usage in usages] == ["old", "old", "new", "new"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ([], "holds no usages"),
        ([{"sense": 1}, {"sense": None}], "usage 2 .*'sense' is missing"),
        ([{"sense": 1, "period": 1990}], "usage 1 .*old or new"),
        ([{"sense": 1, "period": "old"}, {"sense": 1}], "usage 2 .*old or new"),
    ],
)
def test_a_fault_in_the_labels_is_named(tmp_path, fields, message):
    with pytest.raises(BadInput, match=message):
        labelled(tmp_path, *fields)


def test_a_sample_is_by_word_seeded_and_nested():
    usages = [USAGE | {"sentence": f"baka {n}"} for n in range(50)] + [USAGE | {"lemma": "puno"}]
    few = sample(usages, 5, 0)
    assert [usage["lemma"] for usage in few] == ["baka"] * 5 + ["puno"]
    assert few == sample(usages[::-1], 5, 0)[::-1] != sample(usages, 5, 1)
    assert all(usage in sample(usages, 10, 0) for usage in few)


def test_a_sweep_varies_only_the_recipe_that_it_names():
    sweeps = ["paper.steps=2, dynamic", "paper.damping=0.5,0.6"]
    found = variants(["default", "paper"], Settings(), sweeps)
    assert [(variant.recipe.name, *variant.changes.values()) for variant in found] == [
        ("default",),
        ("paper", 2, 0.5),
        ("paper", 2, 0.6),
        ("paper", "dynamic", 0.5),
        ("paper", "dynamic", 0.6),
    ]


@pytest.mark.parametrize(
    ("sweep", "message"),
    [
        ("paper.damping", "give values"),
        ("paper.dampng=0.5", "paper.dampng=0.5: there is no such setting"),
        ("paper.damping=0.5,2", "paper.damping=2: .*less than 1"),
        ("default.split_threshold=0.2", "not used here"),
        ("paper=1", "not used here"),
    ],
)
def test_a_bad_sweep_is_refused(sweep, message):
    with pytest.raises(BadInput, match=message):
        variants(["paper"], Settings(), [sweep])


@pytest.mark.parametrize(
    "saved",
    [
        REFERENCE.encode(),
        REFERENCE.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        REFERENCE.replace(",", "\t").encode("utf-16"),
        ("Filipino WordNet,,\n,,\n" + REFERENCE.replace("synsetid", "Synset ID")).encode(),
        'Synset,Words\n10,"bahay, tahanan"\n\n20,ibig sabihin; niño\n'.encode("utf-8-sig"),
    ],
)
def test_a_reference_reads_the_same_however_it_was_saved(tmp_path, saved):
    (path := tmp_path / "reference.csv").write_bytes(saved)
    assert read_reference(path) == SYNSETS


def test_a_reference_may_be_a_workbook_with_other_sheets(tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("senses")
    for line in REFERENCE.splitlines():
        sheet.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(path := tmp_path / "reference.xlsx")
    assert read_reference(path) == SYNSETS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows under columns"),
        ("lemma,pos\nbahay,n\n", "no rows under columns"),
        ("lemma,synset\nbahay,10\ntahanan,\n", "line 3 has the word 'tahanan' and no synset"),
    ],
)
def test_a_bad_reference_is_refused(tmp_path, text, message):
    (path := tmp_path / "reference.csv").write_text(text)
    with pytest.raises(BadInput, match=message):
        read_reference(path)
