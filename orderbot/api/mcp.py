"""MCP over stateless streamable HTTP."""

from functools import partial
from typing import Any

from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.types import Receive, Scope, Send

from orderbot.api.gateway import GUIDE, Gateway, Problem, Refused, Result, offered, request_model
from orderbot.tools.registry import flat_schema

MOST_BYTES = 64 * 1024


class McpEndpoint:
    """Any host name may reach it: no cookie counts here, so a page that rebinds its name gains only the menu."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._server = Server("orderbot", instructions=GUIDE, on_list_tools=self._list, on_call_tool=self._call)
        self._tools = [
            types.Tool(
                name=name,
                description=tool.description,
                input_schema=flat_schema(request_model(tool)),
                annotations=types.ToolAnnotations(read_only_hint=tool.read_only, open_world_hint=False),
            )
            for name, tool in offered().items()
        ]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Stateless, so a manager need not outlive its request.
        manager = StreamableHTTPSessionManager(
            self._server, json_response=True, stateless=True, max_request_body_size=MOST_BYTES
        )
        async with manager.run():
            await manager.handle_request(scope, receive, send)

    async def _list(self, _context: ServerRequestContext[Any], _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=self._tools)

    async def _call(
        self, context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        outcome: Result | Problem = Problem(error="There is no such tool.")
        if (tool := offered().get(params.name)) and context.request:
            call = partial(self._gateway.call, tool)
            try:
                outcome = await self._gateway.in_thread(call, params.arguments or {}, context.request)
            except Refused as refused:
                outcome = refused.problem
        return types.CallToolResult(
            content=[types.TextContent(type="text", text=outcome.model_dump_json(exclude_none=True))],
            structured_content=outcome.model_dump(mode="json", exclude_none=True),
            is_error=isinstance(outcome, Problem),
        )
