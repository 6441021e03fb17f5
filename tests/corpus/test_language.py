"""The sentences are model-written."""

import pytest

from filwordnet.corpus.language import identify


@pytest.mark.parametrize(
    "text",
    [
        "Pumunta kami sa palengke kahapon upang bumili ng gulay at isda.",
        "MABUHAY ANG MGA MANGGAGAWA NG PILIPINAS",
        # Short, with no function word that is Tagalog alone.
        "Buhay at edukasyon.",
        "Sayang lang pera.",
        "Kaya asahan lagi kitang dadalawin.",
        "Kabilang sa mga prutas ang mga sumusunod:",
        # Tagalog words that are function words next door.
        "Tumakbo ang usa sa gubat.",
        "Wala ka bang hiya?",
        # Taglish and texting.
        "Thank you po seller",
        "Nag-order ako last week pero wrong size ang dumating.",
        "Mabilis dumating, good quality.",
        "ok nmn sya mgnda gmitin",
        # Old spelling.
        "Ang man~ga tauo ay nagcacasaquit.",
        "at saca siya umiyác.",
    ],
)
def test_filipino(text):
    assert identify(text) == "fil"


@pytest.mark.parametrize(
    "text",
    [
        "The committee may meet at noon to discuss the budget.",
        "They sell raw fish here.",
        "We sing and ring the bell.",
        "I so love this.",
        "Will order again.",
    ],
)
def test_english(text):
    assert identify(text) == "en"


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("Ang mga bata nagdula sa gawas sa balay ug nalipay kaayo sila.", id="ceb"),
        pytest.param("Maayong buntag sa inyong tanan.", id="ceb without a cue"),
        pytest.param("An mga bata nagmumulay ha gawas han balay.", id="war"),
        pytest.param("Napan dagiti ubbing idiay eskuela.", id="ilo"),
        pytest.param("Indi ko gid kabalo kon diin siya nagkadto.", id="hil"),
        pytest.param("Dai ko aram kun haen an harong ninda.", id="bcl"),
        pytest.param("Saya suka makan nasi di rumah.", id="ind"),
        pytest.param("El fruto maduro es muy dulce.", id="spa"),
        pytest.param("Je ne sais pas si elle viendra demain.", id="fra"),
        pytest.param("Я люблю читать книги.", id="rus"),
        pytest.param("12 345 678", id="numbers"),
        pytest.param("", id="empty"),
    ],
)
def test_other(text):
    assert identify(text) == "other"
