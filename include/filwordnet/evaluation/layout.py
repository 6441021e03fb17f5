"""Scores as plain text."""

from collections.abc import Mapping, Sequence

from filwordnet.commands.layout import _table as table_text
from filwordnet.evaluation.estimates import Estimate
from filwordnet.senses.usage_file import Row

_MEASURES = {
    "ari": "ARI",
    "b_cubed": "B-cubed F",
    "v_measure": "V-measure",
    "paired_f": "Paired F",
    "nmi": "NMI",
    "rand": "Rand index",
    "clusters": "Clusters a word",
}
_PERIODS = {
    "ari": "ARI, all words",
    "ari_several_senses": "ARI, several senses",
    "gain_precision": "Gains: precision",
    "gain_recall": "Gains: recall",
    "false_gains": "False gains",
}


def induction_text(report: Row) -> str:
    results = report["results"]
    parts = [f"{report['file']}: {report['usages']:,} usages of {report['words']:,} words"]
    if ari := results[0]["several_senses"]["ari"]:
        rows = [result["several_senses"] for result in results]
        columns = list(_MEASURES.items())
        for some in (columns[:4], columns[4:]):
            parts.append(_scores(f"Several senses (n={ari['n']:,})", results, rows, dict(some)))
    if single := results[0]["one_sense"]:
        title = f"One sense (n={single['n']:,})"
        parts.append(_scores(title, results, results, {"one_sense": "Get exactly one"}))
    if periods := results[0]["two_periods"]:
        rows = [result["two_periods"] for result in results]
        parts.append(_scores(f"New period (n={periods['ari']['n']:,})", results, rows, _PERIODS))
    return "\n\n".join(parts)


def _scores(
    title: str, results: Sequence[Row], rows: Sequence[Row], headings: Mapping[str, str]
) -> str:
    body = [
        [_name(result), *(_estimate(row[key]) for key in headings)]
        for result, row in zip(results, rows, strict=True)
    ]
    return table_text([[title, *headings.values()], *body])


def _name(result: Row) -> str:
    own = f"{result['recipe']}."
    changes = (f"{name.removeprefix(own)}={value}" for name, value in result["settings"].items())
    return " ".join([result["recipe"], *changes])


def _estimate(estimate: Estimate | None) -> str:
    return "{value:.3f} [{low:.2f}, {high:.2f}]".format(**estimate) if estimate else "-"
