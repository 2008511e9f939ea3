"""Make one conversation's turns in this process wait for each other, in the order in which they came."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock


class Queues:
    """Only for order and for a fresh view of the cart. The database's locks are what keep orders safe."""

    def __init__(self) -> None:
        self._last: dict[str, Event] = {}
        self._lock = Lock()

    @contextmanager
    def join(self, conversation: str) -> Iterator[Event | None]:
        """Yields the end of the turn ahead, if there is one."""
        mine = Event()
        with self._lock:
            ahead = self._last.get(conversation)
            self._last[conversation] = mine
        try:
            yield ahead
        finally:
            if ahead:
                ahead.wait()
            with self._lock:
                if self._last[conversation] is mine:
                    del self._last[conversation]
            mine.set()
