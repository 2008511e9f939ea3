"""Make one conversation's turns in this process wait for each other, in the order in which they came."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock

from orderbot.engines.engine import Trouble
from orderbot.ordering.refusal import TooMany
from orderbot.wording import say

_MOST_WAITING = 40


class Queues:
    """Only for order and for a fresh view of the cart. The database's locks are what keep orders safe."""

    def __init__(self) -> None:
        self._waiting: dict[str, list[Event]] = {}
        self._lock = Lock()

    @contextmanager
    def join(self, conversation: str) -> Iterator[Event | None]:
        """Yields the end of the turn ahead, if there is one."""
        mine = Event()
        with self._lock:
            queue = self._waiting.setdefault(conversation, [])
            if len(queue) >= _MOST_WAITING:
                raise TooMany(say(Trouble("busy")))
            ahead = queue[-1] if queue else None
            queue.append(mine)
        try:
            yield ahead
        finally:
            if ahead:
                ahead.wait()
            with self._lock:
                queue.remove(mine)
                if not queue:
                    del self._waiting[conversation]
            mine.set()
