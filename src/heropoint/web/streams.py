"""Server-sent events: entries as JSON for the API, and as HTML for the pages.

Each stream keeps its own place in the log, so a slow viewer falls behind without holding up anyone
or filling any queue. A hidden entry sends no byte, and moves no heartbeat.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from functools import partial

from litestar import get
from litestar.exceptions import TooManyRequestsException
from litestar.params import FromQuery
from litestar.response import Stream
from msgspec import json

from heropoint.campaign.audiences import Viewer
from heropoint.campaign.views import EntryView
from heropoint.web import live
from heropoint.web.doors import Call, hub_of, view_of, viewer_of
from heropoint.web.hub import Hub

MAX_STREAMS = 512
MAX_STREAMS_EACH = 128
HEARTBEAT_SECONDS = 10

OpenStreams = Counter[Viewer]
# What to send, given a place in the log. It gives the next place too.
Source = Callable[[str], tuple[bytes, str]]


def _event(data: str, entry_id: str | None = None) -> bytes:
    lines = data.replace("\r", "\n").replace("\n", "\ndata: ")
    return (f"id: {entry_id}\ndata: {lines}\n\n" if entry_id else f"data: {lines}\n\n").encode()


def _open(call: Call, after: str | None, source: Source, heartbeat: bytes) -> Stream:
    hub, viewer, streams = hub_of(call), viewer_of(call), call.app.state["streams"]
    if streams.total() >= MAX_STREAMS or streams[viewer] >= MAX_STREAMS_EACH:
        raise TooManyRequestsException("Too many screens are open on this table. Close some.")
    last_seen = call.headers.get("last-event-id") or after
    start = view_of(call).entry(last_seen).id if last_seen else hub.table.latest()

    async def events() -> AsyncIterator[bytes]:
        cursor, loop = start, asyncio.get_running_loop()
        next_beat = loop.time() + HEARTBEAT_SECONDS
        streams[viewer] += 1
        try:
            yield b": listening\n\n"
            while not hub.closing and hub.admit(call.scope["auth"]):
                announced = hub.latest
                news, moved_to = source(cursor)
                if news:
                    yield news
                if loop.time() >= next_beat:
                    next_beat = loop.time() + HEARTBEAT_SECONDS
                    yield heartbeat
                behind, cursor = moved_to not in (cursor, announced), moved_to
                await (asyncio.sleep(0) if behind or announced != hub.latest else hub.next_change(next_beat))
        finally:
            streams[viewer] -= 1

    return Stream(events(), media_type="text/event-stream", headers={"x-accel-buffering": "no"})


def _news(hub: Hub, viewer: Viewer, cursor: str) -> tuple[list[EntryView], str]:
    return hub.once(("news", viewer, cursor), partial(hub.table.news, viewer, cursor))


@get("/events", media_type="text/event-stream")
async def api_events(request: Call, after: FromQuery[str | None] = None) -> Stream:
    """Each new entry that you may see. Last-Event-ID, or `after`, resumes from an entry."""
    hub, viewer = hub_of(request), viewer_of(request)

    def encoded(cursor: str) -> tuple[bytes, str]:
        entries, cursor = _news(hub, viewer, cursor)
        return b"".join(_event(json.encode(entry).decode(), entry.id) for entry in entries), cursor

    return _open(
        request, after, lambda at: hub.once(("json", viewer, at), partial(encoded, at)), b": still here\n\n"
    )


@get("/events")
async def page_events(request: Call, after: FromQuery[str | None] = None) -> Stream:
    """New cards for the feed, and the page's panels whenever they differ from what it was last sent."""
    hub, viewer = hub_of(request), viewer_of(request)
    view, sent = view_of(request), ""

    def cards(cursor: str) -> tuple[bytes, str]:
        entries, cursor = _news(hub, viewer, cursor)
        return (_event(live.cards(view, entries), entries[-1].id) if entries else b""), cursor

    def source(cursor: str) -> tuple[bytes, str]:
        nonlocal sent
        news, cursor = hub.once(("cards", viewer, cursor), partial(cards, cursor))
        panels = hub.once(("panels", viewer), partial(live.panels, view))
        if panels != sent:
            news, sent = news + _event(panels), panels
        return news, cursor

    # A page cannot see comments, and it needs to notice when the heartbeat stops.
    return _open(request, after, source, _event(" "))
