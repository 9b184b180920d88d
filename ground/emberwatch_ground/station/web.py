"""The feeds over HTTP."""

import sqlite3
from contextlib import suppress

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response

from .cap import MEDIA_TYPE
from .feeds import atom, feed_messages
from .issuing import mark_delivered
from .store import Store


def web_app(store: Store) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.include_router(feed_routes(store))
    return app


def feed_routes(store: Store) -> APIRouter:
    routes, feeds = APIRouter(), {feed.name: feed for feed in store.settings.feed}

    @routes.get("/feeds/{name}.atom")
    def feed(name: str, request: Request) -> Response:
        if name not in feeds:
            raise HTTPException(404, "There is no such feed.")
        with store.reading() as db:
            messages = feed_messages(db, feeds[name])
            page = atom(db, feeds[name], messages, str(request.url), f"{request.base_url}cap/{{}}.xml")
        if new := [message["incident"] for message in messages if message["delivered"] is None]:
            with (
                suppress(sqlite3.OperationalError),
                store.writing() as db,
            ):  # a full disk must not stop a feed
                for incident in new:
                    mark_delivered(db, incident)
        return Response(page, media_type="application/atom+xml")

    @routes.get("/cap/{identifier}.xml")
    def message(identifier: str) -> Response:
        with store.reading() as db:
            row = db.execute("SELECT xml FROM messages WHERE identifier = ?", [identifier]).fetchone()
        if not row:
            raise HTTPException(404, "There is no such message.")
        return Response(row[0], media_type=MEDIA_TYPE)

    return routes
