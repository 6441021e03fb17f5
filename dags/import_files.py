"""
# Import files

Adds files or folders to the corpus, as `filwordnet import` does. The next **refresh** reads them.

Trigger it with **Paths** on the machine that runs Airflow. On the cluster, they are the names that
`python -m cluster upload` printed, and the uploads are removed once they are imported. It reads
text, CSV, TSV, xlsx, JSON, JSON Lines, Parquet, CoNLL-U, HTML, DOCX, EPUB and PDF, gzipped or not.
The other fields are needed only where the log asks for one.

A bad file changes nothing in the corpus: the log names it with the cause, the other files are
imported, and the run fails. Importing a file again is harmless, so mend it and trigger again.
"""

from typing import Any

from airflow.sdk import Param, dag, task
from wiring.notices import run_failed
from wiring.tasks import DEFAULT_ARGS, data_directory, log, optional_text

from filwordnet import inbox
from filwordnet.errors import BadInput

READ_OPTIONS = {
    "source": optional_text("Source", "Such as a newspaper's name. Empty: each record's own."),
    "domain": optional_text("Domain", "Such as news or social. Empty: each record's own."),
    "date": optional_text("Date", "For text that carries no date, such as 2024-06-30."),
    "text_column": optional_text("Text column", "Where several columns could be the text."),
    "date_column": optional_text("Date column", "Where several columns could be the date."),
    "date_order": optional_text("Date order", "How to read 03/04/2024.", ["dmy", "mdy"]),
    "encoding": optional_text("Encoding", "Of text that is not Unicode, such as cp1252."),
}


@dag(
    schedule=None,
    is_paused_upon_creation=False,
    max_active_runs=1,
    default_args=DEFAULT_ARGS,
    on_failure_callback=run_failed,
    description="Add your own files to the corpus",
    doc_md=__doc__,
    tags=["corpus"],
    params={
        "paths": Param(
            type="array",
            items={"type": "string", "minLength": 1},
            minItems=1,
            title="Paths",
            description="Files or folders, one a line.",
        ),
        **READ_OPTIONS,
    },
)
def import_files() -> None:
    @task
    def read_files(**context: Any) -> None:
        from filwordnet.corpus import importer
        from filwordnet.readers import ReadOptions

        params = context["params"]
        with data_directory() as store, inbox.at_hand(params["paths"], then_remove=True):
            options = ReadOptions(**{name: params[name] or None for name in READ_OPTIONS})
            report = importer.import_files(store, params["paths"], options)
            if report.failed:
                raise BadInput(report.summary())
        log.info("%s", report.summary())

    read_files()


import_files()
