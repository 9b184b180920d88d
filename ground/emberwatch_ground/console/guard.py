"""Who may make a request, and the limits and headers that every request gets."""

import hmac
from collections.abc import Iterator
from sqlite3 import Connection
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, HTTPException, Request
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..station.store import Store
from .accounts import Caller, by_session, by_token

MOST_BODY_BYTES = 1 << 16
_SAFE = ("GET", "HEAD")


async def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


TheStore = Annotated[Store, Depends(_store)]


def _reading(store: TheStore) -> Iterator[Connection]:
    with store.reading() as db:
        yield db


Reading = Annotated[Connection, Depends(_reading)]
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def _caller(request: Request, db: Reading, bearer: _Bearer) -> Caller:
    # Feed readers can seldom set a header. Nowhere else may a token stand in an address.
    in_address = request.query_params.get("token") if request.url.path.startswith("/feeds/") else None
    if token := bearer.credentials if bearer else in_address:
        caller = by_token(db, token)
    else:
        caller = by_session(db, request.cookies.get(request.app.state.cookie, ""))
    if caller is None:
        raise HTTPException(401, "Sign in, or give a token.", {"WWW-Authenticate": "Bearer"})
    sent = request.headers.get("X-CSRF-Token", "").encode()
    if caller.session and request.method not in _SAFE and not hmac.compare_digest(sent, caller.csrf.encode()):
        raise HTTPException(403, "This page is from an earlier sign-in. Load it again.")
    return caller


Anyone = Annotated[Caller, Depends(_caller)]


async def viewer(caller: Anyone) -> Caller:
    if caller.role == "feed":
        raise HTTPException(403, "This token is for feeds alone.")
    return caller


async def _operator(caller: Anyone) -> Caller:
    if caller.role != "operator":
        raise HTTPException(403, "Only an operator can do this.")
    return caller


Viewer = Annotated[Caller, Depends(viewer)]
Operator = Annotated[Caller, Depends(_operator)]


class Perimeter:
    """Refuses cross-site and oversized requests, and holds the browser to this host and the tile server."""

    def __init__(self, app: ASGIApp, tiles: str | None) -> None:
        self._app = app
        tile_host = "{0.scheme}://{0.netloc}".format(urlsplit(tiles)) if tiles else ""
        self._headers = {
            "Content-Security-Policy": (
                f"default-src 'self'; img-src 'self' data: {tile_host}; style-src 'self' 'unsafe-inline'; "
                "frame-ancestors 'none'; form-action 'self'; base-uri 'none'"
            ),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "strict-origin-when-cross-origin",
            "Cache-Control": "no-store",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in self._headers.items():
                    headers.setdefault(name, value)
            await send(message)

        unsafe = scope["type"] == "http" and scope["method"] not in _SAFE
        refusal = _refusal(Headers(scope=scope)) if unsafe else None
        await (refusal or self._app)(scope, receive, with_headers)


def _refusal(headers: Headers) -> JSONResponse | None:
    """Browsers send Sec-Fetch-Site only to loopback or over TLS, and Origin otherwise."""
    site, origin = headers.get("Sec-Fetch-Site"), headers.get("Origin")
    if (
        site not in ("same-origin", "none")
        if site
        else origin and origin.partition("://")[2] != headers.get("Host")
    ):
        return JSONResponse({"detail": "A request from another site is refused."}, 403)
    if "Transfer-Encoding" in headers or int(headers.get("Content-Length", 0)) > MOST_BODY_BYTES:
        return JSONResponse({"detail": f"Give a Content-Length, of at most {MOST_BODY_BYTES} bytes."}, 413)
    return None
