"""One turn: an engine proposes calls, code checks and runs them, and code words the reply."""

from orderbot.dispatcher.answers import Answer
from orderbot.dispatcher.callers import Caller
from orderbot.dispatcher.turn import MOST_CHARACTERS, Dispatcher
from orderbot.engines.trace import Trace

__all__ = ["MOST_CHARACTERS", "Answer", "Caller", "Dispatcher", "Trace"]
