"""Collectors: an interval in, documents out.

This file imports nothing, so that a DAG file may import the light modules while it is parsed.

Light:

- `registry.SOURCES`: each `Source` by name, with its `schedule` (cron, or None on demand),
  `connection_id` (or None) and `pool`. `source.intervals(start, end)` cuts a period into the
  source's own intervals, and `source.latest()` is the last one that has ended.
- `credentials.Credentials(login, password)`: the fields of an Airflow Connection.
- `policy.policy_for(name)`: whether a source's text may be quoted and trained on, and its
  retention period.

For the body of a task or a command:

- `runner.collect(store, name, interval, credentials) -> Outcome` collects one interval from its
  checkpoint. `outcome.state` is "complete", "partial", "unreachable" or "skipped", and
  `outcome.reason` says why. With `outcome.resume_at`, call again at that time. With
  `outcome.failed`, fail the task. A complete interval costs no request the second time.
- `coverage.missing(store, start, end) -> list[Gap]` lists the intervals of a period that the
  sources in use have not completed. A refresh waits while any `gap.awaited`.
- `upkeep.upkeep(store, name, credentials) -> Upkeep` purges what is past its retention period or
  was deleted upstream, for each name in `policy.RESTRICTED`. Run it daily in the source's pool,
  with or without credentials. With `report.problem`, fail the task.
- `check.check(store, name, credentials) -> list[Finding]` tries a source with a small request.

A new source is a subclass of `collector.Collector` and a line in `registry.SOURCES`.
"""
