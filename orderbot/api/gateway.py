"""What HTTP and MCP share: which functions they offer, who may call them, and the form of a result."""

from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError, create_model
from sqlalchemy.exc import SQLAlchemyError

from orderbot.dispatcher import MOST_CHARACTERS, Answer, Caller, Dispatcher
from orderbot.dispatcher.answers import CartView, OrderView
from orderbot.ordering.refusal import Refusal, Unavailable, explain
from orderbot.ordering.words import storable
from orderbot.store import access
from orderbot.tools import TOOLS
from orderbot.tools.registry import Arguments, Call, Tool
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

    def call(self, tool: Tool, given: object, authorization: str | None) -> Result:
        try:
            key_id = None if tool.audience == "anyone" else self._key(authorization, staff=tool.audience == "staff")
            arguments = request_model(tool).model_validate(given).model_dump(exclude_unset=True)
            conversation, read_back = arguments.pop("conversation", None), arguments.pop("read_back", None)
            call = Call(tool.name, arguments)
            if conversation is None:
                answer = self._dispatcher.act_alone(call, write=not tool.read_only)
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

    def chat(self, given: object, authorization: str | None) -> Result:
        try:
            key_id = self._key(authorization, staff=False)
            sent = Message.model_validate(given)
            caller = Caller.key(key_id, sent.conversation, self._dispatcher.settings)
            answer = self._dispatcher.chat(caller, sent.message, message_id=storable(sent.message_id) or None)
        except (Refusal, ValidationError) as error:
            raise _refused(error) from None
        answer.orders = []  # here `order` means that this message placed it
        return _result(answer, with_cart=True)

    def _key(self, authorization: str | None, *, staff: bool) -> int | None:
        scheme, _, secret = (authorization or "").partition(" ")
        try:
            with self._dispatcher.database.read() as session:
                key = access.find_key(session, secret.strip()) if scheme.lower() == "bearer" else None
        except SQLAlchemyError:
            raise Unavailable("The database cannot be reached. This call changed nothing; please retry it.") from None
        if key is None:
            raise NoKey('This needs a valid key from the restaurant, sent as "Authorization: Bearer KEY".')
        if staff and not key.staff:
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
