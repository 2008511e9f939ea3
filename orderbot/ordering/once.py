"""Load something slow once, however many threads ask for it at the same moment."""

from collections.abc import Callable
from functools import cache
from threading import Lock
from typing import TypeVar

T = TypeVar("T")


def once(load: Callable[[], T]) -> Callable[[], T]:
    """`cache` alone would let each of them load its own."""
    lock, loaded = Lock(), cache(load)

    @cache
    def get() -> T:
        with lock:
            return loaded()

    return get
