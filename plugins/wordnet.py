"""Puts the wordnet browser into Airflow's navigation, behind its login."""

from functools import cache
from typing import TYPE_CHECKING

from airflow.plugins_manager import AirflowPlugin
from airflow_path import AIRFLOW

from filwordnet.errors import FilWordNetError, Unavailable

if TYPE_CHECKING:
    from starlette.types import ASGIApp, Receive, Scope, Send


@cache
def _browser() -> "ASGIApp":
    from airflow.api_fastapi.app import get_auth_manager
    from airflow.api_fastapi.auth.managers.models.resource_details import (
        DagAccessEntity,
        DagDetails,
    )
    from airflow.api_fastapi.core_api.security import GetUserDep
    from fastapi import HTTPException

    from filwordnet.storage import Store
    from filwordnet.web.app import create_app
    from filwordnet.web.guard import Visitor

    def identify(user: GetUserDep) -> Visitor:
        """Whoever may see the runs of `refresh` reads, and whoever may start one writes."""
        may_read, may_write = (
            get_auth_manager().is_authorized_dag(
                method=method,
                access_entity=DagAccessEntity.RUN,
                details=DagDetails(id="refresh"),
                user=user,
            )
            for method in ("GET", "POST")
        )
        if not may_read:
            raise HTTPException(403, "Reading the wordnet needs access to the refresh DAG.")
        return Visitor(user.get_name(), may_write)

    return create_app(Store(), identify, airflow=AIRFLOW)


def _excuse(message: str) -> "ASGIApp":
    """Says why the data directory does not open, to those who are logged in."""
    from airflow.api_fastapi.core_api.security import get_user
    from fastapi import Depends, FastAPI
    from fastapi.responses import PlainTextResponse

    app = FastAPI(dependencies=[Depends(get_user)], openapi_url=None)
    app.add_api_route(
        "/{path:path}", lambda: PlainTextResponse(message, 503), methods=["GET", "POST"]
    )
    return app


async def browser(scope: "Scope", receive: "Receive", send: "Send") -> None:
    """Every task loads this file, so the app is made only when the API server is asked for it."""
    try:
        app = _browser()
    except (FilWordNetError, Unavailable) as error:
        app = _excuse(str(error))
    await app(scope, receive, send)


class Wordnet(AirflowPlugin):
    name = "wordnet"
    fastapi_apps = [{"app": browser, "url_prefix": "/wordnet", "name": "Wordnet"}]  # noqa: RUF012
    external_views = [  # noqa: RUF012
        {
            "name": "Wordnet",
            "href": f"{AIRFLOW}/wordnet/",
            "icon": f"{AIRFLOW}/wordnet/static/icon.svg",
            "destination": "nav",
            "url_route": "wordnet",
            "nav_top_level": True,
        }
    ]
