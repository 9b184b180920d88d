"""Signing in and out."""

import asyncio
import re
from math import ceil
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from emberwatch_flightsw.service.logs import log

from ..station.store import Store
from . import accounts
from .guard import Anyone, TheStore
from .pages import page

signing = APIRouter(include_in_schema=False)


@signing.get("/login")
def form(request: Request, store: TheStore, code: str = "", next: str = "/") -> Response:
    if code:
        with store.writing() as db:
            session = accounts.redeem(db, code)
        if session:
            return _signed_in(request, session, next)
    return _form(store, next, "That link has been used, or has expired." * bool(code))


@signing.post("/login")
async def sign_in(request: Request, store: TheStore) -> Response:
    fields = dict(parse_qsl((await request.body()).decode(errors="replace")))
    name, onward = accounts.typed(fields.get("name", "")), fields.get("next", "/")
    client, throttle = request.client.host if request.client else "", request.app.state.throttle
    if wait_s := throttle.wait_s(name, client):
        refusal = _form(store, onward, f"Too many wrong tries. Wait {ceil(wait_s / 60)} minutes.", 429)
        refusal.headers["Retry-After"] = str(ceil(wait_s))
        return refusal
    hashing: asyncio.Lock = request.app.state.hashing
    async with hashing:  # each hash takes 64 MB and a core
        session = await run_in_threadpool(_session_for, store, name, fields.get("password", ""))
    if not session:
        log("sign_in_refused", "warning", client=client)  # not the name, which may be a misplaced password
        return _form(store, onward, "The name or the password is wrong.", 401)
    throttle.succeeded(name, client)
    log("signed_in", name=name, client=client)
    return _signed_in(request, session, onward)


@signing.post("/api/logout")
def sign_out(request: Request, caller: Anyone, store: TheStore, response: Response) -> dict[str, str]:
    with store.writing() as db:
        accounts.close_session(db, caller.session or "")
    response.delete_cookie(request.app.state.cookie)
    return {}


def _session_for(store: Store, name: str, password: str) -> str | None:
    with store.reading() as db:
        hashed = accounts.password_hash(db, name)
    if not accounts.is_password(hashed, password):
        return None
    with store.writing() as db:
        return accounts.open_session(db, name) if accounts.password_hash(db, name) == hashed else None


def _form(store: Store, onward: str, problem: str, status: int = 200) -> Response:
    with store.reading() as db:
        nobody = not db.execute("SELECT 1 FROM accounts WHERE token IS NULL").fetchone()
    return page("login.html", None, status, next=onward, problem=problem, nobody=nobody)


def _signed_in(request: Request, session: str, onward: str) -> Response:
    """Only a path on this host is followed."""
    response = RedirectResponse(onward if re.fullmatch(r"/(?![/\\])[!-~]*", onward) else "/", 303)
    secure = request.url.scheme == "https"
    response.set_cookie(request.app.state.cookie, session, accounts.SESSION_S, httponly=True, secure=secure)
    return response
