"""Mails the lab when something needs a person.

A mail names the run and never its error, which may quote collected text or a service's answer.
"""

from html import escape
from typing import Any
from urllib.parse import quote

from airflow.sdk import Variable, conf

from wiring.tasks import log

RECIPIENTS = "notify"


def run_failed(context: Any) -> None:
    """A DAG's `on_failure_callback`: one mail for a run, once its retries are spent."""
    run = context["dag_run"]
    notify(context, f"{run.dag_id} failed", [f"The run {run.run_id} failed. Its log says why."])


def notify(context: Any, subject: str, lines: list[str]) -> None:
    if not (recipients := Variable.get(RECIPIENTS, default="").replace(",", " ").split()):
        log.info("Nobody is told, since the Variable %s names no address.", RECIPIENTS)
        return
    from airflow.providers.smtp.notifications.smtp import SmtpNotifier

    run = context["dag_run"]
    airflow = conf.get("api", "base_url", fallback="").rstrip("/")
    link = escape(f"{airflow}/dags/{run.dag_id}/runs/{quote(run.run_id, safe='')}")
    body = "".join(f"<p>{escape(line)}</p>" for line in lines) + f'<a href="{link}">{link}</a>'
    # Calling the notifier itself would first run the text as a template.
    SmtpNotifier(to=recipients, subject=f"FilWordNet: {subject}", html_content=body).notify(context)
