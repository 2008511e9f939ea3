"""The model on each path, and the day's allowance of tokens that all its uses share."""

from datetime import datetime

from orderbot.engines.model_client import ModelClient, ModelFailure, Prompt, Proposal
from orderbot.settings import Mode, Settings
from orderbot.store import limits
from orderbot.store.database import Database
from orderbot.store.limits import DAY, Limit

_CACHED_SHARE = 0.1  # about what providers charge for input that they have cached


class Models:
    def __init__(self, settings: Settings, ledger: Database) -> None:
        self._ledger, self._limit = ledger, [Limit("tokens", settings.daily_tokens, DAY)]
        direct, langchain = ModelClient("direct", settings), ModelClient("langchain", settings)
        self.clients = {"auto": direct, "direct": direct, "langchain": langchain} if settings.has_model else {}

    def ask(self, mode: Mode, prompt: Prompt, seconds: float, now: datetime) -> Proposal:
        with self._ledger.read() as session:
            if limits.reached(session, self._limit, now):
                raise ModelFailure("the daily cap on tokens is reached", "request")
        proposal = self.clients[mode].ask(prompt, seconds)
        saved = round(proposal.cached_tokens * (1 - _CACHED_SHARE))
        if tokens := max(proposal.input_tokens - saved, 0) + proposal.output_tokens:
            with self._ledger.write() as session:
                limits.spend(session, self._limit, now, tokens)
        return proposal
