"""Who is talking, and the limits that apply to them."""

from dataclasses import dataclass

from orderbot.settings import Settings
from orderbot.store.access import digest
from orderbot.store.limits import HOUR, MINUTE, Limit


@dataclass(frozen=True)
class Caller:
    """Each kind of caller has its own prefix, so none can name another's conversation."""

    conversation: str
    in_browser: bool = False
    message_limits: tuple[Limit, ...] = ()
    order_limits: tuple[Limit, ...] = ()
    origin: str = ""  # the network or the key, which many conversations may share

    @classmethod
    def terminal(cls, name: str) -> "Caller":
        return cls(f"terminal:{digest(name)[:32]}")

    @classmethod
    def browser(cls, cookie: str, network: str, settings: Settings) -> "Caller":
        """A tight limit for the cookie, and a roomy one for its network, which a new cookie does not reset."""
        visitor = f"browser:{digest(cookie)[:32]}"
        messages = {visitor: settings.visitor_messages, network: settings.network_messages}
        return cls._limited(
            visitor, network, True, messages, {visitor: settings.visitor_orders, network: settings.network_orders}
        )

    @classmethod
    def key(cls, key_id: int | None, conversation: str, settings: Settings) -> "Caller":
        key = f"key-{key_id}"
        return cls._limited(
            f"{key}:{digest(conversation)[:32]}", key, False, {key: settings.key_messages}, {key: settings.key_orders}
        )

    @classmethod
    def _limited(
        cls, conversation: str, origin: str, in_browser: bool, messages: dict[str, int], orders: dict[str, int]
    ) -> "Caller":
        message_limits = tuple(Limit(f"messages:{who}", most, MINUTE) for who, most in messages.items())
        order_limits = tuple(Limit(f"orders:{who}", most, HOUR) for who, most in orders.items())
        return cls(conversation, in_browser, message_limits, order_limits, origin)
