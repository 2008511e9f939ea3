"""The HTTP routes, and the descriptions that plugin hosts read."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import yaml
from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from fastapi_offline import FastAPIOffline
from pydantic import BaseModel
from pydantic_core import from_json
from sqlalchemy.exc import SQLAlchemyError
from starlette.exceptions import HTTPException

from orderbot.api.gateway import (
    GUIDE,
    Gateway,
    Message,
    NoKey,
    Problem,
    Refused,
    Result,
    WrongKey,
    offered,
    request_model,
)
from orderbot.api.mcp import MOST_BYTES, McpEndpoint
from orderbot.dispatcher import Dispatcher
from orderbot.ordering.refusal import Conflict, NotFound, TooMany, Unavailable
from orderbot.ordering.rules import Rules
from orderbot.store import shop
from orderbot.store.limits import LimitReached
from orderbot.tools.registry import flat_schema

_STATUS = {NoKey: 401, WrongKey: 403, NotFound: 404, Conflict: 409, TooMany: 429, Unavailable: 503}
_ERRORS = {
    400: "The body is not JSON",
    401: "The key is missing, wrong or revoked",
    403: "A staff key is needed",
    404: "No such line or order",
    409: "Not possible as things stand",
    413: "The body is over 64 KB",
    422: "Bad arguments",
    429: "Too many requests",
    503: "The database failed; retry",
}


def make_api(dispatcher: Dispatcher) -> FastAPI:
    api = FastAPIOffline(
        title="Orderbot",
        description=GUIDE,
        version="1",
        openapi_url="/api/openapi.json",
        redoc_url=None,
        static_url="/docs/static",
    )
    gateway = Gateway(dispatcher)
    for name, tool in offered().items():
        _add_route(
            api,
            name,
            tool.description,
            request_model(tool),
            partial(gateway.in_thread, partial(gateway.call, tool)),
            tool.audience != "anyone",
        )
    chat = partial(gateway.in_thread, gateway.chat)
    _add_route(api, "chat", "Send a customer's own words, and get the assistant's reply.", Message, chat, True)
    api.openapi()["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    _add_descriptions(api, dispatcher)
    api.router.add_route("/mcp", McpEndpoint(gateway), methods=["POST"], include_in_schema=False)  # type: ignore[arg-type]

    @api.exception_handler(Refused)
    def refused(_: Request, error: Refused) -> Response:
        status = next((status for kind, status in _STATUS.items() if isinstance(error.refusal, kind)), 422)
        wait = error.refusal.seconds if isinstance(error.refusal, LimitReached) else 1
        headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": str(wait)}}
        return JSONResponse(error.problem.model_dump(exclude_none=True), status, headers.get(status))

    @api.exception_handler(HTTPException)
    def failed(_: Request, error: HTTPException) -> Response:
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)

    @api.exception_handler(SQLAlchemyError)
    def unavailable(_request: Request, _error: SQLAlchemyError) -> Response:
        return JSONResponse({"error": "The database cannot be reached."}, 503)

    return api


def _add_route(
    api: FastAPI,
    name: str,
    description: str,
    body: type[BaseModel],
    handle: Callable[[object, Request], Awaitable[Result]],
    keyed: bool,
) -> None:
    async def route(request: Request) -> Response:
        result = await handle(await _read_json(request), request)
        return Response(result.model_dump_json(exclude_none=True), media_type="application/json")

    content = {"application/json": {"schema": flat_schema(body)}}
    api.post(
        f"/api/{name}",
        operation_id=name,
        summary=name.replace("_", " ").capitalize(),
        description=description,
        response_model=Result,
        responses={
            status: {"model": Problem, "description": meaning}
            for status, meaning in _ERRORS.items()
            if keyed or status not in (401, 403)
        },
        openapi_extra={
            "requestBody": {"required": True, "content": content},
            **({"security": [{"key": []}]} if keyed else {}),
        },
    )(route)


async def _read_json(request: Request) -> object:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BYTES:
            raise HTTPException(413, f"{_ERRORS[413]}.")
    try:
        return from_json(body or b"{}", allow_inf_nan=False)
    except ValueError as error:
        raise HTTPException(400, f"{_ERRORS[400]}: {error}.") from None


def _add_descriptions(api: FastAPI, dispatcher: Dispatcher) -> None:
    schema = api.openapi()

    def rules() -> Rules:
        with dispatcher.database.read() as session:
            return shop.load(session).rules

    def described(request: Request) -> dict[str, Any]:
        return {**schema, "info": {**schema["info"], "title": rules().name}, "servers": [{"url": _base(request)}]}

    @api.get("/openapi.json", include_in_schema=False)
    def as_json(request: Request) -> Response:
        return JSONResponse(described(request))

    @api.get("/openapi.yaml", include_in_schema=False)
    def as_yaml(request: Request) -> Response:
        return Response(yaml.safe_dump(described(request), sort_keys=False), media_type="application/yaml")

    @api.get("/.well-known/ai-plugin.json", include_in_schema=False)
    def manifest(request: Request) -> Response:
        name = rules().name
        plugin = {
            "schema_version": "v1",
            "name_for_human": name,
            "name_for_model": "restaurant",
            "description_for_human": f"Order food from {name}.",
            "description_for_model": GUIDE,
            "auth": {"type": "user_http", "authorization_type": "bearer"},
            "api": {"type": "openapi", "url": f"{_base(request)}/openapi.json"},
            "logo_url": f"{_base(request)}/favicon.png",
        }
        return JSONResponse(plugin)

    @api.get("/healthz", include_in_schema=False)
    def health() -> Response:
        rules()
        return JSONResponse({"status": "ok"})

    api.openapi = lambda: schema  # type: ignore[method-assign]


def _base(request: Request) -> str:
    return str(request.base_url).rstrip("/")
