"""Fills the templates. They escape every value, so collected text stays text."""

from functools import partial
from typing import Any, get_args
from urllib.parse import quote, urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from filwordnet.review.decisions import RelationType, SemsetRelation
from filwordnet.web.charts import ring
from filwordnet.wordnet import POS_NAMES

_TEMPLATES = Environment(
    loader=PackageLoader("filwordnet.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    finalize=lambda value: "" if value is None else value,
)
_TEMPLATES.filters["n"] = lambda number: f"{number:,.0f}"
_TEMPLATES.filters["percent"] = lambda share: f"{share:.0%}"
_TEMPLATES.globals.update(
    ring=ring,
    POS=POS_NAMES,
    RELATION_TYPES=get_args(RelationType),
    SEMSET_RELATIONS=[name for names in get_args(SemsetRelation)[::-1] for name in get_args(names)],
)


def link(request: Request, *segments: str, **query: object) -> str:
    """An address within the browser, wherever that is mounted."""
    path = "/".join([request.scope["root_path"], *(quote(part, safe="") for part in segments)])
    given = urlencode({name: value for name, value in query.items() if value})
    return f"{path}?{given}" if given else path


def render(
    request: Request, template: str, data: dict[str, Any], status: int = 200
) -> HTMLResponse:
    visitor, release = request.state.visitor, request.query_params.get("release")
    context = {
        "url": partial(link, request),
        "word_url": partial(link, request, "word", release=release),
        "visitor": visitor,
        # Decisions are made on the current release only.
        "editing": visitor.may_write and not release,
        "other_release": release,
        "airflow": request.app.state.airflow,
    }
    return HTMLResponse(_TEMPLATES.get_template(template).render(context | data), status)
