"""Whatever goes wrong in a turn has been rolled back, and becomes words for the customer."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import SQLAlchemyError

from orderbot import logs
from orderbot.engines.engine import Trouble
from orderbot.ordering.refusal import Refusal, Unavailable
from orderbot.store.database import cause_of
from orderbot.wording import say


@contextmanager
def told_truthfully() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except SQLAlchemyError as error:
        logs.event("database_failed", logging.ERROR, cause=cause_of(error))
        raise Unavailable(say(Trouble("not_saved"))) from error
    except Exception as error:
        logs.crash("turn_failed", error)
        raise Unavailable(say(Trouble("crashed"))) from error
