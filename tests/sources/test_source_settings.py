import pytest

from filwordnet.errors import BadInput
from filwordnet.sources.credentials import Credentials, from_environment
from filwordnet.sources.policy import RESTRICTED, Policy, policy_for
from filwordnet.sources.settings import read_settings
from standins.launch import configure, serve_all
from standins.reddit import Reddit


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setenv("FILWORDNET_CONFIG", str(tmp_path))
    return (tmp_path / "sources.yaml").write_text


def test_by_default_no_restricted_source_is_on_and_x_has_no_cap(write):
    settings = read_settings()
    assert [getattr(settings, name).enabled for name in RESTRICTED] == [False] * 3
    assert settings.x.monthly_cap_usd is None
    for names in (settings.youtube.channels, settings.reddit.subreddits):
        assert len(set(names)) == len(names) > 50


@pytest.mark.parametrize(
    "name", ["YouTube", "x", " Twitter ", "twitter.com", "X/Twitter", "REDDIT"]
)
def test_restricted_text_is_not_quoted_or_trained_on_but_outlives_a_refresh(write, name):
    policy = policy_for(name)
    assert (policy.quote, policy.train) == (False, False)
    assert policy.retention_days > 62


def test_a_setting_lifts_the_rules_for_one_source(write):
    write("x: {quote: true, retention_days: null}")
    assert policy_for("twitter") == Policy(quote=True, train=False, retention_days=None)
    assert not policy_for("reddit").quote
    assert policy_for("abante") == Policy(quote=True, train=True, retention_days=None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_subreddits_are_read_as_people_write_them(write, encoding):
    write("reddit:\n  subreddits: [r/Cebu, /r/davao/, 'https://reddit.com/r/opm/', 2024]", encoding)
    assert read_settings().reddit.subreddits == ["cebu", "davao", "opm", "2024"]


def test_a_section_whose_lines_are_all_commented_out_changes_nothing(write):
    before = read_settings()
    write("youtube:\n  # enabled: true\n")
    assert read_settings() == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("youtube: {enable: true}", "youtube.enable"),
        ("x: {monthly_cap_usd: $100}", "x.monthly_cap_usd"),
        ("x: {monthly_cap_usd: .inf}", "x.monthly_cap_usd"),
        ("x: {url: api.x.com}", "x.url"),
        ("reddit: {subreddits: [ex-Iglesia]}", "'ex-Iglesia' is not a subreddit's name"),
        ("youtube: {channels: [@handle]}", "not valid YAML"),
        ("youtube: {recheck_days: 40}", "youtube.recheck_days"),
    ],
)
def test_a_bad_setting_is_named(write, text, cause):
    write(text)
    with pytest.raises(BadInput, match=r"sources\.yaml") as raised:
        read_settings()
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    "value",
    ['{"conn_type": "generic", "login": "lab", "password": "a/b=c"}', "generic://lab:a%2Fb%3Dc@"],
)
def test_a_connection_is_read_in_both_of_airflows_forms(monkeypatch, value):
    monkeypatch.setenv("AIRFLOW_CONN_X", value)
    assert from_environment("x") == Credentials("lab", "a/b=c")
    assert "a/b=c" not in repr(from_environment("x"))


@pytest.mark.parametrize("value", ['{"password": "s3cret', "s3cret", '{"password": ["s3cret"]}'])
def test_a_broken_connection_is_named_and_not_quoted(monkeypatch, value):
    monkeypatch.setenv("AIRFLOW_CONN_X", value)
    with pytest.raises(BadInput, match="AIRFLOW_CONN_X") as raised:
        from_environment("x")
    assert "s3cret" not in str(raised.value)


def test_the_stand_ins_leave_no_real_address_in_force(tmp_path):
    class Forgetful(Reddit):
        def config(self):
            return {"sources.yaml": {"reddit": {"url": self.url, "token_url": self.url}}}

    with serve_all(tmp_path) as environment:
        assert environment["FILWORDNET_CONFIG"] == str(tmp_path)
    with Forgetful() as standin, pytest.raises(ValueError, match="arctic-shift"):
        configure(tmp_path, [standin])
