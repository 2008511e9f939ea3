"""One JSON object a line, on standard error. Callers pass no customer's text, and errors are logged without theirs."""

import json
import logging
import traceback
from datetime import UTC, datetime
from pathlib import Path

_logger = logging.getLogger("orderbot")


def start(level: int = logging.INFO) -> None:
    _logger.handlers = [logging.StreamHandler()]
    _logger.setLevel(level)
    _logger.propagate = False


def event(name: str, level: int = logging.INFO, **fields: object) -> None:
    if _logger.isEnabledFor(level):
        at = datetime.now(UTC).isoformat(timespec="milliseconds")
        _logger.log(level, json.dumps({"at": at, "level": logging.getLevelName(level), "event": name, **fields}))


def crash(name: str, error: BaseException) -> None:
    """Where it happened, but not the error's message, which may quote an address or a key."""
    frames = [f"{Path(frame.filename).name}:{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__)]
    event(name, logging.ERROR, cause=type(error).__name__, where=frames[-8:])
