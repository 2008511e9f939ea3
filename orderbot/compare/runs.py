"""Play each case in each mode."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from pydantic import BaseModel, computed_field

from orderbot.compare.cases import Case
from orderbot.compare.endings import Ending, OpenCart
from orderbot.compare.grading import Check, checks_of
from orderbot.dispatcher import Caller, Dispatcher, Trace
from orderbot.dispatcher.answers import OrderView
from orderbot.dispatcher.models import Models
from orderbot.dispatcher.turn import clock_at, real_time
from orderbot.engines.model_client import Prompt, Proposal
from orderbot.ordering.matching.spelling import english
from orderbot.ordering.menu import Menu
from orderbot.ordering.rules import Rules
from orderbot.settings import Mode, Settings
from orderbot.store import orders, shop
from orderbot.store.database import Database
from orderbot.store.schema import throwaway_database

COMPARED: tuple[Mode, ...] = ("langchain", "direct", "auto", "offline")


class PlayedTurn(BaseModel):
    message: str
    reply: str
    trace: Trace

    @property
    def reader_stepped_in(self) -> bool:
        return self.trace.engine == "reader" and bool(self.trace.trouble)


class Run(Ending):
    """One case in one mode."""

    case: str
    mode: Mode
    turns: list[PlayedTurn]
    checks: list[Check]  # none if the case was not answered

    @computed_field  # type: ignore[prop-decorator]
    @property
    def answered(self) -> bool:
        """After one turn of the reader's in the place of a failed model, the ending is not the mode's own."""
        return not any(turn.reader_stepped_in for turn in self.turns)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def exact(self) -> bool | None:
        return not self.failed if self.checks else None

    @property
    def failed(self) -> list[Check]:
        return [check for check in self.checks if not check.passed]

    @property
    def grade(self) -> str:
        if not self.answered:
            causes = (turn.trace.trouble[-1] for turn in self.turns if turn.reader_stepped_in)
            return f"Not graded, as the reader stepped in: {'; '.join(dict.fromkeys(causes))}"
        return {True: "✓ As expected", False: "✗ Not as expected", None: ""}[self.exact]


class _ModelsOnTrial(Models):
    """Tokens count from the real time, whatever a case's clock says: one set in March would hold them until then."""

    def are_spent(self, now: datetime) -> bool:
        return super().are_spent(real_time())

    def ask(self, mode: Mode, prompt: Prompt, seconds: float, now: datetime) -> Proposal:
        return super().ask(mode, prompt, seconds, real_time())

    def is_resting(self, mode: Mode) -> bool:
        """Never, or in `auto` the reader would answer for a failed model and leave no trace of it."""
        return False


def throwaway(menu: Menu, rules: Rules, settings: Settings) -> Dispatcher:
    database = throwaway_database()
    with database.write() as session:
        shop.save_menu(session, menu)
        shop.save_rules(session, rules)
    return Dispatcher(database, settings)


def play_all(
    cases: Sequence[Case],
    modes: Sequence[Mode],
    menu: Menu,
    rules: Rules,
    settings: Settings,
    ledger: Database | None = None,
) -> Iterator[Run]:
    """The restaurant is open for it, whatever the hour."""
    always_open = rules.model_copy(update={"hours": {}, "closed_dates": (), "paused": False})
    dispatchers = {mode: throwaway(menu, always_open, settings) for mode in modes}
    english()
    for mode, dispatcher in dispatchers.items():
        dispatcher.router.models = _ModelsOnTrial(settings, ledger or dispatcher.database)
        dispatcher.chat(Caller.terminal(""), "hello", "offline")  # so that no mode's time includes loading
        dispatcher.router.warm_up(mode)
    for number, case in enumerate(cases):
        for mode, dispatcher in dispatchers.items():
            yield _play(dispatcher, Caller.terminal(str(number)), case, mode)


def _play(dispatcher: Dispatcher, caller: Caller, case: Case, mode: Mode) -> Run:
    dispatcher.clock = clock_at(case.at)
    answers = [dispatcher.chat(caller, message, mode) for message in case.turns]
    turns = [PlayedTurn(message=m, reply=a.reply, trace=a.trace) for m, a in zip(case.turns, answers, strict=True)]
    numbers = list(dict.fromkeys(answer.order.number for answer in answers if answer.order))
    with dispatcher.view(caller) as visit:
        placed = [OrderView.of_order(order) for order in orders.numbered(visit.session, numbers)]
        details = {field: value or "" for field, value in visit.state.details}
        cart = OpenCart.model_validate({**dict(answers[-1].cart), **details, "allergies": visit.state.allergies})
    run = Run(case=case.id, mode=mode, turns=turns, orders=placed, cart=cart, checks=[])
    run.checks = checks_of(case, run, turns[-1].reply) if run.answered else []
    return run
