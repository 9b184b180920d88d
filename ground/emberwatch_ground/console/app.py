"""Puts the console together, and turns its errors into answers."""

import asyncio
import sqlite3
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from xstatic.pkg import leaflet

from ..station.review import ConflictError
from ..station.store import Store
from .api import api
from .guard import Perimeter
from .outlets import outlets
from .pages import page, pages
from .signing import signing
from .throttle import Throttle

_FOR_PROGRAMS = ("/api/", "/feeds/", "/metrics", "/tiles/")


def web_app(store: Store) -> FastAPI:
    app = FastAPI(title="Emberwatch", version=version("emberwatch"), openapi_url=None)
    with store.reading() as db:
        # A browser shares a host's cookies between its ports, so each station names its own.
        app.state.cookie = f"emberwatch_{db.execute('SELECT id FROM station').fetchone()[0]}"
    app.state.store, app.state.throttle, app.state.hashing = store, Throttle(), asyncio.Lock()
    for routes in (signing, pages, api, outlets):
        app.include_router(routes)
    app.mount("/static/leaflet", StaticFiles(directory=leaflet.BASE_DIR))
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in (HTTPException, RequestValidationError, ConflictError, sqlite3.OperationalError):
        app.add_exception_handler(kind, _answer)
    app.add_middleware(Perimeter, store.settings.console.tiles)
    return app


def _answer(request: Request, error: Exception) -> Response:
    status, detail, more, headers = 503, f"The store failed ({error}), so nothing was changed.", {}, None
    match error:
        case HTTPException():
            status, detail, headers = error.status_code, error.detail, error.headers
        case ConflictError():
            status, detail, more = 409, str(error), {"overrules": error.overrules}
        case RequestValidationError():
            problems = (
                f"{'.'.join(map(str, one['loc'][1:])) or 'body'}: {one['msg']}" for one in error.errors()
            )
            status, detail = (
                422,
                "; ".join(problems).replace("Value error, ", "").encode(errors="replace").decode(),
            )
    path = request.url.path
    if (
        path.startswith("/api/")
        and status in (404, 405)
        and not (request.cookies or "Authorization" in request.headers)
    ):
        status, detail = 401, "Sign in, or give a token."
    if path.startswith(_FOR_PROGRAMS):
        return JSONResponse({"detail": detail, **more}, status, headers)
    if status == 401:
        onward = f"{path}?{request.url.query}".rstrip("?")
        return RedirectResponse("/login" + f"?{urlencode({'next': onward})}" * (onward != "/"), 303)
    return page("problem.html", None, status, detail=detail)
