"""Leads from a refresh to the page that shows what it changed."""

from typing import Any

from airflow.sdk import BaseOperatorLink
from airflow.sdk.execution_time.xcom import XCom
from airflow_path import AIRFLOW

PLANNING_TASK = "word_sense_induction.sample_usages"


def changes_page(release_id: str) -> str:
    """It names no host, so that it also works through a tunnel."""
    return f"{AIRFLOW}/plugin/wordnet/wordnet/changes?new={release_id}"


class WhatChanged(BaseOperatorLink):
    """A button on the task. A link in the run's note would overwrite what a person wrote there."""

    name = "What changed"

    def get_link(self, operator: Any, *, ti_key: Any) -> str:
        run = {"dag_id": ti_key.dag_id, "run_id": ti_key.run_id}
        return changes_page(str(XCom.get_one(key="id", task_id=PLANNING_TASK, **run)))
