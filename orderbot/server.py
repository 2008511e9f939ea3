"""Wire the pages, HTTP and MCP into one ASGI app."""

import asyncio
import gc
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st
import uvicorn
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import config

from orderbot import logs
from orderbot.engines.reader.language import english
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.state import State
from orderbot.safeguards.allergies import notice
from orderbot.settings import Settings
from orderbot.store import access, server_lock, shop, upkeep
from orderbot.store.database import RESTORE_HINT, sqlite_file
from orderbot.tools.browsing import build_indexes
from orderbot.web import navigation, routes
from orderbot.web.context import dispatcher
from orderbot.web.gate import Gate

_API_PATHS = ("/api/", "/mcp", "/openapi.", "/docs", "/.well-known/ai-plugin.json", "/healthz")
_UPKEEP_SECONDS = 3600
_STREAMLIT = {
    "browser.gatherUsageStats": False,
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    "logger.enableRich": False,
    "runner.postScriptGC": False,  # a full collection after every click stalls every other visitor
    "server.enableAgentApi": False,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": 10,
    "theme.base": "light",
    "theme.primaryColor": "#a8281e",
    "theme.backgroundColor": "#fffaf3",
    "theme.secondaryBackgroundColor": "#f5ebdc",
    "theme.textColor": "#2b211b",
    "theme.baseRadius": "0.7rem",
    "theme.headingFont": "serif",
}


def _make_api() -> ASGIApp:
    from orderbot.api.http import make_api  # here, so that the first page need not wait for FastAPI and MCP

    return make_api(dispatcher())


class ApiSwitch:
    def __init__(self, app: ASGIApp) -> None:
        self._pages = app
        self._api: ASGIApp | None = None
        self._making = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith(_API_PATHS):
            return await self._pages(scope, receive, send)
        async with self._making:
            api = self._api = self._api or await run_in_threadpool(_make_api)
        await api(scope, receive, send)


@asynccontextmanager
async def _lifespan(_: object) -> AsyncIterator[None]:
    _announce()
    housekeeping = asyncio.create_task(_keep_house())
    yield
    housekeeping.cancel()


def _announce() -> None:
    host, port = config.get_option("server.address"), config.get_option("server.port")
    address = (
        f"http://{'127.0.0.1' if host in (None, '0.0.0.0', '::') else f'[{host}]' if ':' in host else host}:{port}"
    )
    with dispatcher().database.write() as session:
        token = None if access.has_password(session) else access.reset_password(session)
    print(f"Orderbot is open at {address}", flush=True)
    staff = (
        f"Owner: set the staff password at {address}/setup?token={token}"
        if token
        else f"Staff sign in at {address}/signin"
    )
    print(staff, flush=True)


async def _keep_house() -> None:
    await asyncio.sleep(2)  # after the first page
    await asyncio.to_thread(_warm_up)
    while True:
        try:
            await asyncio.to_thread(upkeep.erase_old, dispatcher().database, dispatcher().clock())
        except Exception as error:
            logs.crash("upkeep_failed", error)
        await asyncio.sleep(_UPKEEP_SECONDS)


def _warm_up() -> None:
    """Load now what the first customer would otherwise wait for, and look for damage that opening did not meet."""
    english()
    settings = dispatcher().settings
    try:
        if not dispatcher().database.is_sound():
            logs.event("database_failed", logging.ERROR, cause=f"It failed its check. {RESTORE_HINT}")
        with dispatcher().database.read() as session:
            menu = shop.load(session).menu
        build_indexes(menu)
        notice(menu, State(), "hello")
        dispatcher().router.warm_up(settings.mode)
    except Exception as error:
        logs.crash("warm_up_failed", error)
    gc.freeze()  # or every full collection would walk the grammar and the libraries, in some customer's turn


def app_arguments() -> dict[str, Any]:
    logs.start()
    # Streamlit's own report of a page's error would quote its message, which may hold an address.
    logging.getLogger("streamlit.error_util").disabled = True
    for option, value in _STREAMLIT.items():
        config.set_option(option, value)
    if file := sqlite_file(Settings().database_url):
        server_lock.share(file)
    dispatcher()
    return {
        "script_path": navigation.show,
        "routes": routes.ROUTES,
        "middleware": [Middleware(ApiSwitch), Middleware(Gate)],
        "lifespan": _lifespan,
        "on_script_error": navigation.apologise,
    }


def run(host: str, port: int) -> None:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except (OSError, OverflowError) as error:
        raise Refusal(f"Cannot listen on {host}:{port}: {error}. Try `orderbot serve --port 8502`.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config.set_option("server.address", host)
    config.set_option("server.port", listener.getsockname()[1])
    # No access log: its lines would hold visitors' addresses and the set-up token.
    options = uvicorn.Config(st.App(**app_arguments()), access_log=False, log_level="warning", ws_max_size=2**20)
    uvicorn.Server(options).run([listener])
