"""The application. Whoever serves it says who the visitor is."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from starlette.exceptions import HTTPException

from filwordnet.errors import Conflict, FilWordNetError, Unavailable
from filwordnet.storage import Store
from filwordnet.web.guard import HEADERS, Visitor, check_write
from filwordnet.web.rendering import render
from filwordnet.web.site import NoRelease, Site
from filwordnet.web.views import annotating, reading, releases, reviewing

_STATIC = {path.name: path for path in Path(__file__).with_name("static").iterdir()}


def create_app(
    store: Store, identify: Callable[..., Visitor], airflow: str | None = None
) -> FastAPI:
    """`identify` is a FastAPI dependency. `airflow` is the path of its UI, if it is the host."""

    async def admit(request: Request, visitor: Annotated[Visitor, Depends(identify)]) -> None:
        request.state.visitor = visitor
        if request.method != "GET":
            check_write(request, visitor)

    # Mounted files and FastAPI's own pages would not pass through `admit`.
    app = FastAPI(
        title="FilWordNet", dependencies=[Depends(admit)], openapi_url=None, max_body_size=2**20
    )
    app.state.site, app.state.airflow = Site(store), airflow
    for module in (reading, releases, reviewing, annotating):
        app.include_router(module.views)

    @app.get("/static/{name}", include_in_schema=False)
    def static(name: str) -> Response:
        if name not in _STATIC:
            raise HTTPException(404)
        return FileResponse(_STATIC[name], headers={"Cache-Control": "private, max-age=600"})

    @app.get("/api/openapi.json", include_in_schema=False)
    def specification(request: Request) -> dict[str, Any]:
        return app.openapi() | {"servers": [{"url": request.scope["root_path"] or "/"}]}

    @app.middleware("http")
    async def protect(request: Request, answer: Callable[..., Awaitable[Response]]) -> Response:
        response = await answer(request)
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    for kind in (FilWordNetError, Unavailable, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _refuse)
    return app


def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):
        faults = (f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors())
        status, message = 422, " ".join(faults)
    elif isinstance(error, Unavailable):
        status, message = 503, str(error)
    else:
        status, message = 409 if isinstance(error, Conflict) else 422, str(error)
    path = request.url.path.removeprefix(request.scope["root_path"])
    if path.startswith("/api/") or not hasattr(request.state, "visitor"):
        return JSONResponse({"detail": message}, status)
    if isinstance(error, NoRelease):
        return render(request, "empty.html", {})
    word = request.path_params.get("word")
    return render(request, "error.html", {"message": message, "word": word}, status)
