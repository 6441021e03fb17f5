"""Learns the table of forms from the corpus's own counts."""

from collections.abc import Collection, Sequence

from filwordnet.corpus.query import sentence_database
from filwordnet.lexicon.table import Lexicon, Reading
from filwordnet.storage import Store


def learn_lexicon(
    store: Store,
    parts: Sequence[str],
    previous: Lexicon | None = None,
    published: Collection[str] = (),
) -> Lexicon:
    with sentence_database(store, sentences=parts) as db:
        rows = db.sql("""
            select form, count(*), count(*) filter (coalesce(next, 'ng') in ('ng', 'na', 'ay', 'at', 'sa'))
            from (select unnest(forms) as form, unnest(forms[2:]) as next from sentences)
            group by form
        """).fetchall()
    uses = {form: count for form, count, _ in rows}
    readings = {}
    for form, count, closed in rows:
        if form.endswith("ng") and len(form) > 4 and closed < count / 10 and form not in published:
            base = max(form[:-2], form[:-1], key=lambda word: uses.get(word, 0))
            if uses.get(base, 0) > count / 20:
                readings[form] = [Reading(base, "linker")]
    return Lexicon(readings)
