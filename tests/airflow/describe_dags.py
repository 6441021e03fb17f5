"""Prints the parsed DAGs as JSON. A script, so that Airflow is never imported into pytest."""

import json
import runpy
import sys
from pathlib import Path

from airflow.dag_processing.dagbag import DagBag

project, output = map(Path, sys.argv[1:])
folder = str(project / "dags")
sys.path += [folder, str(project / "plugins")]
before = set(sys.modules)
bag = DagBag(folder)
for plugin in project.glob("plugins/*.py"):  # every task loads these too
    runpy.run_path(str(plugin))
dags = {
    dag.dag_id: {
        "doc": dag.doc_md,
        "timetable": type(dag.timetable).__name__,
        "cron": getattr(dag.timetable, "expression", None),
        "catchup": dag.catchup,
        "starts_paused": dag.is_paused_upon_creation is not False,
        "params": {name: dag.params.get_param(name).schema for name in dag.params},
        "notifies": bool(dag.on_failure_callback)
        or all(task.on_failure_callback for task in dag.tasks),
        "queues": {task.task_id: task.queue for task in dag.tasks},
        "pools": {task.task_id: task.pool for task in dag.tasks},
    }
    for dag in bag.dags.values()
}
imported = sorted({name.partition(".")[0] for name in set(sys.modules) - before})
output.write_text(json.dumps({"errors": bag.import_errors, "dags": dags, "imported": imported}))
