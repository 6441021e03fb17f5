import json

import pytest

from filwordnet.errors import BadInput
from filwordnet.finetune.pair_file import read_pairs

ENTAIL = [
    ("Bumaha sa Marikina, ayon sa alkalde.", "Lumikas ang mga taga-Marikina nang bumaha."),
    ("Tumaas ang presyo ng bigas.", "Mahal na ang bigas sa palengke."),
]
UNRELATED = [(ENTAIL[0][0], ENTAIL[1][1]), (ENTAIL[1][0], ENTAIL[0][1])]


def labelled(header, yes, no, separator=","):
    rows = [(*pair, yes) for pair in ENTAIL] + [(*pair, no) for pair in UNRELATED]
    return header + "".join(f'"{a}"{separator}"{b}"{separator}{label}\n' for a, b, label in rows)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("train.csv", labelled("s1,s2,label\n", 0, 1)),
        ("flipped.csv", labelled("Premise;Hypothesis;Uri\n", "1.0", "0.0", ";")),
        ("named.csv", labelled("Mga pares\n\npremise,hypothesis,label\n", "Entailment", "neutral")),
        ("headless.tsv", labelled("", 0, 1, "\t")),
        ("tatoeba.txt", "".join(f"{a}\t{b}\tCC-BY 2.0 (France) #1\n" for a, b in ENTAIL * 2)),
        ("own.jsonl", "\n".join(json.dumps({"id": "7", "una": a, "sunod": b}) for a, b in ENTAIL)),
    ],
)
def test_the_pairs_that_belong_together_are_read(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert read_pairs(tmp_path / name) == ENTAIL


@pytest.mark.parametrize("typed", ["entailment.", "**Entailment**", "entailment\0"])
def test_a_label_with_stray_marks_keeps_its_pair(tmp_path, typed):
    text = labelled("s1,s2,label\n", "entailment", "neutral").replace("entailment", typed, 1)
    (tmp_path / "pairs.csv").write_text(text)
    assert read_pairs(tmp_path / "pairs.csv") == ENTAIL


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no pair"),
        ("s1,s2,label\n", "no pair"),
        ("Isang pangungusap lang ito\nIsa pa ito rito\n", "which two"),
        (labelled("s1,s2,label\n", "A", "B"), r"which label \(a, b\)"),
        ("s1,s2,label\nUmulan.,Rain.,0\nUmaraw.,Snow.,1\n", r"which label \(0, 1\)"),
    ],
)
def test_an_unclear_file_is_refused(tmp_path, text, message):
    (tmp_path / "pairs.csv").write_text(text)
    with pytest.raises(BadInput, match=message):
        read_pairs(tmp_path / "pairs.csv")
