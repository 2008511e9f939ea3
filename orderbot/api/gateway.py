"""What HTTP and MCP share: which functions they offer, who may call them, and the form of a result."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

from anyio import CapacityLimiter, to_thread
from pydantic import BaseModel, Field, ValidationError, create_model
from sqlalchemy.exc import SQLAlchemyError
from starlette.requests import HTTPConnection

from orderbot.dispatcher import MOST_CHARACTERS, Answer, Caller, Dispatcher
from orderbot.dispatcher.answers import CartView, OrderView
from orderbot.dispatcher.callers import network_of
from orderbot.dispatcher.routing import MOST_MODEL_WAITS
from orderbot.ordering.refusal import Refusal, Unavailable, explain
from orderbot.ordering.words import storable
from orderbot.store import access
from orderbot.tools import TOOLS
from orderbot.tools.calls import Call
from orderbot.tools.registry import Arguments, Audience, Tool
from orderbot.tools.visit import Consent

GUIDE = (
    "Order food from this restaurant. Look dishes up with search_menu and get_item_info. To order, choose one "
    "`conversation` id for the customer and call place_order. Show the customer its `reply`: it asks for what is "
    "missing, or reads the order back with its total. When they agree, call confirm_order with that `read_back`. "
    "Nothing is cooked before then, and confirm_order is safe to retry."
)
Conversation = Annotated[
    str,
    Field(min_length=1, max_length=200, description="An id of your choosing, the same for one customer's whole visit"),
]
ReadBack = Annotated[
    str, Field(min_length=1, max_length=64, description="From the result just before, which the customer agreed to")
]


class NoKey(Refusal):
    pass


class WrongKey(Refusal):
    pass


class Message(BaseModel):
    conversation: Conversation
    message: str = Field(max_length=MOST_CHARACTERS)
    message_id: str = Field(
        default="", max_length=200, description="Sent again with the same id, a message counts once"
    )


class Result(BaseModel):
    reply: str = Field(description="Words for the customer")
    cart: CartView | None = None
    read_back: str | None = Field(default=None, description="Present when the order can be confirmed")
    order: OrderView | None = None
    orders: list[OrderView] | None = None
    problems: list[str] | None = Field(default=None, description="What could not go into the cart")


class Problem(BaseModel):
    error: str
    read_back: str | None = Field(default=None, description="If the error reads the order back afresh")


Handler = Callable[[object, HTTPConnection], Result]


class Refused(Exception):
    def __init__(self, refusal: Refusal, answer: Answer | None = None) -> None:
        self.refusal = refusal
        self.problem = Problem(
            error=answer.reply if answer else str(refusal), read_back=answer.read_back if answer else None
        )


def offered() -> dict[str, Tool]:
    return {name: tool for name, tool in TOOLS.items() if tool.audience != "in_person"}


@cache
def request_model(tool: Tool) -> type[Arguments]:
    """The function's own arguments, and those that the dispatcher supplies for a model."""
    extra: dict[str, Any] = {"conversation": (Conversation, ...)} if tool.audience == "customer" else {}
    if tool.name == "confirm_order":
        extra["read_back"] = (ReadBack, ...)
    return create_model(tool.name, __base__=tool.arguments, **extra)


class Gateway:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._threads = CapacityLimiter(2 * MOST_MODEL_WAITS)

    async def in_thread(self, handle: Handler, given: object, request: HTTPConnection) -> Result:
        """Not in the pool that serves the pages, which calls that wait for a model would fill."""
        return await to_thread.run_sync(handle, given, request, limiter=self._threads)

    def call(self, tool: Tool, given: object, request: HTTPConnection) -> Result:
        try:
            key_id = self._key(request, tool.audience)
            arguments = request_model(tool).model_validate(given).model_dump(exclude_unset=True)
            conversation, read_back = arguments.pop("conversation", None), arguments.pop("read_back", None)
            call = Call(tool.name, arguments)
            if conversation is None:
                answer = self._dispatcher.act_alone(call, self._onlooker(key_id, request))
            else:
                caller = Caller.key(key_id, conversation, self._dispatcher.settings)
                answer = self._dispatcher.act(caller, call, consent=Consent(read_back) if read_back else None)
        except (Refusal, ValidationError) as error:
            raise _refused(error) from None
        if answer.refusal:
            raise Refused(answer.refusal, answer)
        if tool.name == "list_orders":
            return Result(reply=answer.reply, orders=answer.orders)
        return _result(answer, with_cart=conversation is not None)

    def chat(self, given: object, request: HTTPConnection) -> Result:
        try:
            key_id = self._key(request, "customer")
            sent = Message.model_validate(given)
            caller = Caller.key(key_id, sent.conversation, self._dispatcher.settings)
            answer = self._dispatcher.chat(caller, sent.message, message_id=storable(sent.message_id) or None)
        except (Refusal, ValidationError) as error:
            raise _refused(error) from None
        answer.orders = []  # here `order` means that this message placed it
        return _result(answer, with_cart=True)

    def _onlooker(self, key_id: int | None, request: HTTPConnection) -> Caller:
        settings = self._dispatcher.settings
        if key_id:
            return Caller.onlooker(f"key-{key_id}", settings.key_messages)
        return Caller.onlooker(network_of(request.client.host if request.client else None), settings.network_messages)

    def _key(self, request: HTTPConnection, audience: Audience) -> int | None:
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        try:
            with self._dispatcher.database.read() as session:
                key = access.find_key(session, secret.strip()) if scheme.lower() == "bearer" else None
        except SQLAlchemyError:
            raise Unavailable("The database cannot be reached. This call changed nothing; please retry it.") from None
        if key is None and audience == "anyone":
            return None
        if key is None:
            raise NoKey('This needs a valid key from the restaurant, sent as "Authorization: Bearer KEY".')
        if audience == "staff" and not key.staff:
            raise WrongKey("This needs a staff key.")
        return key.id


def _refused(error: Refusal | ValidationError) -> Refused:
    return Refused(error if isinstance(error, Refusal) else Refusal(storable(explain(error))))


def _result(answer: Answer, *, with_cart: bool) -> Result:
    return Result(
        reply=answer.reply,
        cart=answer.cart if with_cart else None,
        read_back=answer.read_back,
        order=answer.order or next(iter(answer.orders), None),
        problems=answer.problems or None,
    )
