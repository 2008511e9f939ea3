"""Give each browser a cookie, and turn away what other sites send in its name."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

VISITOR_COOKIE, STAFF_COOKIE = "orderbot_visitor", "orderbot_staff"
_YEAR = 365 * 24 * 3600


def set_cookie(response: Response, request: HTTPConnection, name: str, value: str, seconds: int) -> None:
    secure = request.scope["scheme"] == "https"
    response.set_cookie(name, value, max_age=seconds, httponly=True, samesite="lax", secure=secure)


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        origin, host = request.headers.get("origin"), request.headers.get("host")
        # Streamlit would trust any port of this machine, and look up its public address to judge other origins.
        if origin and origin not in (f"http://{host}", f"https://{host}"):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            refusal = PlainTextResponse(
                "Requests from another site are refused. A proxy must pass on the Host header.", 403
            )
            return await refusal(scope, receive, send)

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update({"X-Frame-Options": "SAMEORIGIN", "Referrer-Policy": "same-origin"})
                if headers.get("content-type", "").startswith("text/html"):
                    carrier = Response()
                    visitor = request.cookies.get(VISITOR_COOKIE, "")
                    set_cookie(
                        carrier,
                        request,
                        VISITOR_COOKIE,
                        visitor if len(visitor) >= 32 else secrets.token_urlsafe(32),
                        _YEAR,
                    )
                    headers.append("set-cookie", carrier.headers["set-cookie"])
                    headers["Cache-Control"] = "private, no-store"
            await send(message)

        await self._app(scope, receive, send_with_cookie)
