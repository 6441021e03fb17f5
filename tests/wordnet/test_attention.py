"""Which words a refresh reads, and how far."""

import pytest

from filwordnet.wordnet.release import require_release


def totals(lab, word):
    senses = lab.json("show", word)["senses"]
    return sum(count["count"] for sense in senses for count in sense["counts"])


def assignments(lab):
    names = require_release(lab.store).record["assignments"]
    return lab.store.read_table(names[-1]).to_pylist()


@pytest.fixture
def thrifty(lab, config, monkeypatch):
    """The sample's second refresh again, with a budget for about one word."""
    words = require_release(lab.store).table("senses")["word"].unique().to_pylist()
    expected = {word: totals(lab, word) for word in words}
    lab("rollback")
    (config / "settings.yaml").write_text("default: {examined_share: 0.3}")
    monkeypatch.setattr("filwordnet.refresh.attention.LEAST_BUDGET", 0)
    lab("refresh")
    return expected


def test_a_changed_word_is_examined_and_the_rest_are_counted(lab, thrifty, tmp_path, monkeypatch):
    assert require_release(lab.store).record["resting_words"] > 0
    assert "kalat" in {sense["word"] for sense in lab.json("diff")["new_senses"]}
    assert {word: totals(lab, word) for word in thrifty} == pytest.approx(thrifty, abs=1)
    unread = [usage for usage in assignments(lab) if usage["fit"] is None]
    assert unread and all(usage["sense"] for usage in unread)

    # When such a word's turn comes, what was only counted is read, and is not counted twice.
    word = unread[0]["word"]
    before = totals(lab, word)
    (tmp_path / "more.txt").write_text(f"Nakita niya ang {word} doon kahapon ng umaga.")
    lab("import", tmp_path / "more.txt")
    monkeypatch.undo()
    lab("refresh")
    read = {usage["usage"] for usage in assignments(lab) if usage["fit"] is not None}
    assert read >= {usage["usage"] for usage in unread if usage["word"] == word}
    assert totals(lab, word) == before + 1


def test_reading_stops_at_a_settled_word(open_lab, sample, config, tmp_path, monkeypatch):
    (config / "settings.yaml").write_text("default: {first_usages: 14}")
    monkeypatch.setattr("filwordnet.senses.default._FEWEST_TO_SETTLE", 10)
    (words := tmp_path / "words.txt").write_text("tubig\npuno\n")
    lab = open_lab(tmp_path / "own")
    lab("import", sample / "first")
    lab("refresh", "--words", words)
    assert [len(lab.json("show", word)["senses"]) for word in ("tubig", "puno")] == [1, 2]
    usages = assignments(lab)
    assert {usage["word"] for usage in usages if usage["fit"] is None} == {"tubig"}
    assert totals(lab, "tubig") == sum(usage["word"] == "tubig" for usage in usages)
