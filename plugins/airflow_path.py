"""The path below which Airflow's UI is served. The plugin and the DAGs both link into it."""

from urllib.parse import urlsplit

from airflow.sdk import conf

AIRFLOW = urlsplit(conf.get("api", "base_url", fallback="")).path.rstrip("/")
