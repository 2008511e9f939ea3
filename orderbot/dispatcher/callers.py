"""Who is talking, and the limits that apply to them."""

from dataclasses import dataclass
from ipaddress import ip_address, ip_network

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
    language: str = "en"  # that a new conversation starts in

    @classmethod
    def terminal(cls, name: str) -> "Caller":
        return cls(f"terminal:{digest(name)[:32]}")

    @classmethod
    def browser(cls, cookie: str, network: str, settings: Settings) -> "Caller":
        """A new cookie does not reset the network's limits."""
        shared = settings.network_messages, settings.network_orders
        return cls._limited(f"browser:{digest(cookie)[:32]}", True, network, shared, settings)

    @classmethod
    def key(cls, key_id: int | None, conversation: str, settings: Settings) -> "Caller":
        key, shared = f"key-{key_id}", (settings.key_messages, settings.key_orders)
        return cls._limited(f"{key}:{digest(conversation)[:32]}", False, key, shared, settings)

    @classmethod
    def onlooker(cls, origin: str, most: int) -> "Caller":
        """One who looks at the menu, outside any conversation."""
        return cls("", message_limits=(Limit(f"lookups:{origin}", most, MINUTE),))

    @classmethod
    def _limited(
        cls, conversation: str, in_browser: bool, origin: str, shared: tuple[int, int], settings: Settings
    ) -> "Caller":
        """Tight limits for the conversation, so that it cannot use up the roomy ones that it shares with its origin."""
        most = {conversation: (settings.visitor_messages, settings.visitor_orders), origin: shared}
        message_limits = tuple(Limit(f"messages:{who}", messages, MINUTE) for who, (messages, _) in most.items())
        order_limits = tuple(Limit(f"orders:{who}", orders, HOUR) for who, (_, orders) in most.items())
        return cls(conversation, in_browser, message_limits, order_limits, origin)


def network_of(address: str | None) -> str:
    """A name for where a request came from, that is no address. One household has a whole IPv6 /64."""
    try:
        host = ip_address(address or "127.0.0.1")
    except ValueError:
        return "network:unknown"
    host = getattr(host, "ipv4_mapped", None) or host
    return f"network:{digest(str(ip_network((host, 64), strict=False) if host.version == 6 else host))[:16]}"
