"""Chooses the earlier usages that a refresh looks at again."""

import duckdb

_ANCHORS_PER_SENSE = 40
_DOUBTS = 15
_UNREAD = 40


def carry_anchors(db: duckdb.DuckDBPyConnection, *, every_word: bool, touched_words: bool) -> None:
    """Create `carried`.

    Anchors stand for their sense, and are embedded again when the encoder changes. Doubts are the
    usages that fitted worst: evidence too thin for a new sense adds up there over refreshes. And
    the latest usages that were only counted are now read, as if they were new.
    """
    db.execute(f"""
        create table earlier as
        select *, generation = min(generation) over (partition by word)
                  or coalesce(sense in (from reviewed_senses), false) as is_founding
        from assignments anti join sample using (sentence, word)
             semi join origins using (sentence, document)
        where {every_word}
           or {touched_words} and word in (select word from sample where attention = 'examine');

        create table carried as
        select *, false as is_new from earlier where fit is not null or {every_word}
        qualify row_number() over (partition by word, sense order by fit is null, usage)
                <= {_ANCHORS_PER_SENSE}
             or row_number() over (partition by word, is_founding order by fit, usage) <= {_DOUBTS};

        insert into carried by name
        select * exclude (sense), true as is_new from earlier
        where fit is null and not is_founding and not {every_word}
        qualify row_number() over (partition by word order by generation desc, usage) <= {_UNREAD}
    """)
