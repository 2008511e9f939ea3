"""The model on each path, and what all its uses share: the day's tokens, and a rest after the server has failed."""

from datetime import datetime
from time import monotonic

from orderbot.engines.model_client import ModelClient, ModelFailure, Prompt, Proposal
from orderbot.settings import Mode, Settings
from orderbot.store import limits
from orderbot.store.database import Database
from orderbot.store.limits import DAY, Limit

SPENT = "the daily cap on tokens is reached"
_CACHED_SHARE = 0.1  # about what providers charge for input that they have cached
_REST_SECONDS = 60


class Models:
    def __init__(self, settings: Settings, ledger: Database) -> None:
        self._ledger, self._limit = ledger, [Limit("tokens", settings.daily_tokens, DAY)]
        direct, langchain = ModelClient("direct", settings), ModelClient("langchain", settings)
        paths = {"direct": direct, "langchain": langchain}
        self.clients = {**paths, "auto": paths[settings.auto_path]} if settings.has_model else {}
        self._failed_at: dict[ModelClient, float] = {}

    def is_resting(self, mode: Mode) -> bool:
        """So that customers need not each wait out a timeout. What was wrong with one request rests nobody."""
        failed_at = self._failed_at.get(self.clients[mode])
        return failed_at is not None and monotonic() - failed_at < _REST_SECONDS

    def are_spent(self, now: datetime) -> bool:
        with self._ledger.read() as session:
            return bool(limits.reached(session, self._limit, now))

    def ask(self, mode: Mode, prompt: Prompt, seconds: float, now: datetime) -> Proposal:
        if self.are_spent(now):
            raise ModelFailure(SPENT, "request")
        try:
            proposal = self.clients[mode].ask(prompt, seconds)
        except ModelFailure as failure:
            if failure.about == "server":
                self._failed_at[self.clients[mode]] = monotonic()
            raise
        saved = round(proposal.cached_tokens * (1 - _CACHED_SHARE))
        if tokens := max(proposal.input_tokens - saved, 0) + proposal.output_tokens:
            with self._ledger.write() as session:
                limits.spend(session, self._limit, now, tokens)
        return proposal
