"""Plain pages beside Streamlit's: those that set a cookie, print or download."""

import re
from collections.abc import Callable, Iterator
from functools import wraps
from urllib.parse import parse_qsl

from markupsafe import Markup
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route

from orderbot import logs
from orderbot.dispatcher.callers import network_of
from orderbot.menu_files.document import write_json
from orderbot.ordering.refusal import Refusal, TooMany
from orderbot.owner.orders_csv import export_orders
from orderbot.store import access, shop
from orderbot.store.tables import Order
from orderbot.web.context import dispatcher
from orderbot.web.gate import STAFF_COOKIE, set_cookie
from orderbot.web.markup import STYLE, div, tag
from orderbot.web.scripts import script
from orderbot.web.ticket import ticket

_MOST_FORM_BYTES = 4096
_PASSWORD = '<label>{}<input type="password" name="{}" autocomplete="{}" required {}></label>'
_SIGN_IN = _PASSWORD.format("Password", "password", "current-password", "autofocus") + "<button>Sign in</button>"
_SET_UP = (
    _PASSWORD.format(
        f"Password, {access.SHORTEST_PASSWORD} characters or more", "password", "new-password", "autofocus"
    )
    + _PASSWORD.format("The same again", "again", "new-password", "")
    + "<button>Set password</button>"
)
_PAGE = Markup(
    '<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    '<title>{}</title>{}</head><body class="plain">{}</body></html>'
)


def _page(title: str, *body: Markup, status: int = 200) -> Response:
    return HTMLResponse(_PAGE.format(title, STYLE + script("taps"), Markup().join(body)), status)


def _unavailable(error: SQLAlchemyError) -> Response:
    logs.crash("page_failed", error)
    return _page("Try again", div("warning", "The database did not answer. Please reload in a moment."), status=503)


async def _password_page(
    request: Request, title: str, fields: str, submit: Callable[[dict[str, str]], str], then: str
) -> Response:
    error, status = "", 200
    if request.method == "POST":
        form = dict(parse_qsl((await request.body()).decode(errors="replace")))
        try:
            token = await run_in_threadpool(submit, form)
        except Refusal as refusal:
            error, status = str(refusal), 429 if isinstance(refusal, TooMany) else 403
        except SQLAlchemyError as failure:
            return _unavailable(failure)
        else:
            response = RedirectResponse(then, 303)
            set_cookie(response, request, STAFF_COOKIE, token, int(access.SIGNED_IN_FOR.total_seconds()))
            return response
    return _page(
        title,
        tag("h1", title),
        tag("p", error, style="warning"),
        Markup(f'<form method="post">{fields}</form>'),
        status=status,
    )


async def sign_in(request: Request) -> Response:
    def submit(form: dict[str, str]) -> str:
        network = network_of(request.client.host if request.client else None)
        return access.sign_in(dispatcher().database, form.get("password", ""), network, dispatcher().clock())

    return await _password_page(request, "Staff sign-in", _SIGN_IN, submit, "/kitchen")


async def set_up(request: Request) -> Response:
    def submit(form: dict[str, str]) -> str:
        if form.get("password") != form.get("again"):
            raise Refusal("The two passwords differ.")
        with dispatcher().database.write() as session:
            token = request.query_params.get("token", "")
            return access.set_password(session, token, form.get("password", ""), dispatcher().clock())

    return await _password_page(request, "Choose the staff password", _SET_UP, submit, "/settings")


def _for_staff(respond: Callable[[Request, Session], Response]) -> Callable[[Request], Response]:
    @wraps(respond)
    def checked(request: Request) -> Response:
        try:
            with dispatcher().database.read() as session:
                if not access.is_staff(session, request.cookies.get(STAFF_COOKIE), dispatcher().clock()):
                    return RedirectResponse("/signin", 303)
                return respond(request, session)
        except SQLAlchemyError as error:
            return _unavailable(error)

    return checked


@_for_staff
def print_ticket(request: Request, session: Session) -> Response:
    number = request.path_params["number"]
    order = session.get(Order, int(number)) if re.fullmatch("[0-9]{1,9}", number) else None
    if order is None:
        return _page("No such order", div("warning", "There is no such order."), status=404)
    printing = Markup('<button onclick="print()">Print</button><script>print()</script>')
    return _page(f"Order {number}", ticket(order, shop.load(session).rules.zone), printing)


def _download(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}


@_for_staff
def download_orders(_request: Request, _session: Session) -> Response:
    def pieces() -> Iterator[str]:
        yield "\ufeff"  # tells Excel that it is UTF-8
        with dispatcher().database.read() as session:
            yield from export_orders(session)

    return StreamingResponse(pieces(), media_type="text/csv", headers=_download("orders.csv"))


@_for_staff
def download_menu(_: Request, session: Session) -> Response:
    today = shop.load(session)
    return Response(write_json(today.menu, today.rules), media_type="application/json", headers=_download("menu.json"))


ROUTES = [
    Route("/signin", sign_in, methods=["GET", "POST"], max_body_size=_MOST_FORM_BYTES),
    Route("/setup", set_up, methods=["GET", "POST"], max_body_size=_MOST_FORM_BYTES),
    Route("/staff/ticket/{number}", print_ticket),
    Route("/staff/orders.csv", download_orders),
    Route("/staff/menu.json", download_menu),
]
