import pytest

from filwordnet.sources.wikipedia.wikitext import plain_text


@pytest.mark.parametrize("prefix", ["Talaksan", "File", "Image", "larawan", "Kategorya", "en"])
def test_image_options_categories_and_language_links_do_not_leak(prefix):
    link = f"[[{prefix}:Taal.jpg|thumb|right|200px|Ang [[bulkan]] sa gabi]]"
    assert plain_text(f"{link}Pumutok ang bulkan.") == "Pumutok ang bulkan."


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        (
            "Ang '''[[Ilog Pasig|ilog]]''' at mga [[bangka]]ng luma.",
            "Ang ilog at mga bangkang luma.",
        ),
        ("Tingnan ang [[:Kategorya:Isda|mga isda]].", "Tingnan ang mga isda."),
        ("Ang [[Rizal: Ang Pelikula]] ay bago.", "Ang Rizal: Ang Pelikula ay bago."),
        ("Totoo ito.<ref name=a>{{cite|''Aklat}}</ref> Oo.<ref name=a/>", "Totoo ito. Oo."),
        ("Ang aso ({{IPA|aso}}; {{audio|x}}) ay hayop.", "Ang aso ay hayop."),
        ("Ang aso ({{IPA|aso}}; {{lang-en|dog}}) ay hayop.", "Ang aso (dog) ay hayop."),
        ("May habang {{convert|25|km|mi}} ito.", "May habang 25 km ito."),
        ("Una.\n{| class=x\n|-\n| a || b\n|}\nHuli.", "Una.\nHuli."),
        ("Una.\n== Kasaysayan ==\nHuli.<!-- tala -->__NOTOC__", "Una.\nHuli."),
        ("* Una\n* Ikalawa<br/>Ikatlo", "Una\nIkalawa\nIkatlo"),
        ("Hinati ang\npangungusap&nbsp;na ito.", "Hinati ang pangungusap na ito."),
        ("Nasa [https://example.org pahina] ito.[https://example.org]", "Nasa pahina ito."),
        ("Una.\n<gallery>\nTalaksan:A.jpg|Larawan\n</gallery>", "Una."),
        (
            "Una.\n== Mga sanggunian ==\n* Aklat\n=== Iba ===\n* Pa\n== Dulo ==\nHuli.",
            "Una.\nHuli.",
        ),
        ("{{Infobox\n|pangalan = Sira\nBuo ang pangungusap.", "Buo ang pangungusap."),
        ("#REDIRECT [[Maynila]]", ""),
    ],
)
def test_only_the_prose_is_kept(wikitext, text):
    assert plain_text(wikitext) == text
