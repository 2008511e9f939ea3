"""Ask a model on either path, within a deadline."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Lock, Thread
from time import monotonic, sleep

from orderbot.engines.paths.exchange import MOST_OUTPUT_TOKENS, ModelPath, Prompt, Proposal, Round
from orderbot.engines.paths.failures import ModelFailure, failure_of, may_pass
from orderbot.settings import Path, Settings

__all__ = ["MOST_OUTPUT_TOKENS", "ModelClient", "ModelFailure", "Path", "Prompt", "Proposal", "Round"]

_PAUSE_SECONDS = 0.3


class ModelClient:
    def __init__(self, path: Path, settings: Settings) -> None:
        self.path, self._settings = path, settings
        self._client: ModelPath | None = None
        self._importing = Lock()

    def connect(self) -> None:
        """Import the path ahead of its first use, which takes seconds. If it is set up wrongly, `ask` says how."""
        with suppress(ModelFailure):
            self._connected()

    def ask(self, prompt: Prompt, seconds: float) -> Proposal:
        """Raises nothing but `ModelFailure`."""
        deadline = monotonic() + seconds
        try:
            return _within(seconds, lambda: self._ask_twice(prompt, deadline))
        except ModelFailure:
            raise
        except Exception as error:
            raise failure_of(error) from error

    def _ask_twice(self, prompt: Prompt, deadline: float) -> Proposal:
        """The clients' own retries know no deadline, so they are off."""
        client = self._connected()
        try:
            return client(prompt, _left_until(deadline))
        except Exception as error:
            if not may_pass(error) or deadline - monotonic() < 2 * _PAUSE_SECONDS:
                raise
        sleep(_PAUSE_SECONDS)
        return client(prompt, _left_until(deadline))

    def _connected(self) -> ModelPath:
        with self._importing:
            if self._client is None and self.path == "langchain":
                from orderbot.engines.paths.langchain import LangChain

                self._client = LangChain(self._settings)
            elif self._client is None:
                from orderbot.engines.paths.direct import direct

                self._client = direct(self._settings)
            return self._client


def _left_until(deadline: float) -> float:
    if (seconds := deadline - monotonic()) <= 0:
        raise TimeoutError
    return seconds


def _within(seconds: float, ask: Callable[[], Proposal]) -> Proposal:
    """A client's timeout is for each read, so a server that drips bytes could outlast it. This is for the whole."""
    outcome: Future[Proposal] = Future()

    def run() -> None:
        try:
            outcome.set_result(ask())
        except Exception as error:
            outcome.set_exception(error)

    if seconds > 0:
        Thread(target=run, daemon=True).start()
    return outcome.result(seconds)
