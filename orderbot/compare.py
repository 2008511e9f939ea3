"""Play the same conversations through each mode, in throwaway restaurants."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from pathlib import Path
from typing import Any

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from orderbot.dispatcher import Caller, Dispatcher, Trace
from orderbot.dispatcher.answers import CartView, LineView, OptionView, OrderView, PartView
from orderbot.dispatcher.turn import clock_at
from orderbot.menu_files.incoming import as_text
from orderbot.ordering.cart import SIDES, Choice, Line
from orderbot.ordering.fields import Name
from orderbot.ordering.matching.spelling import english
from orderbot.ordering.menu import Menu
from orderbot.ordering.refusal import Refusal, explain
from orderbot.ordering.rules import Rules
from orderbot.settings import Mode, Settings
from orderbot.store import shop
from orderbot.store.database import Database
from orderbot.store.schema import throwaway_database
from orderbot.wording import line_text

SAMPLE_CASES = Path(__file__).with_name("sample_cases.jsonl")
COMPARED: tuple[Mode, ...] = ("langchain", "direct", "auto", "offline")
MOST_CASES = 5000
MOST_TURNS = 30
SUMMARY_HEADER = ("Mode", "Exact", "Model calls", "Tokens", "Seconds", "Reader stepped in")


class WantedLine(BaseModel):
    item: Name
    quantity: int = 1
    options: list[OptionView] = []
    parts: list["WantedLine"] = []


class Case(BaseModel):
    id: str = ""
    turns: list[str] = Field(min_length=1, max_length=MOST_TURNS)
    at: AwareDatetime | None = None  # the clock, for dishes that are sold only at some hours
    lines: list[WantedLine] | None = None  # None: no right answer is given
    orders: int = 0
    total: str | None = None
    address_has: list[Name] = []
    reply_has: list[Name] = []
    reply_lacks: list[Name] = []


class PlayedTurn(BaseModel):
    message: str
    reply: str
    trace: Trace


class Run(BaseModel):
    """One case in one mode."""

    case: str
    mode: Mode
    turns: list[PlayedTurn]
    orders: list[OrderView]
    cart: CartView
    exact: bool | None = None

    @property
    def outcome(self) -> tuple[int, frozenset[Any]]:
        """What the modes must agree on."""
        lines = [WantedLine(**line.model_dump()) for part in (*self.orders, self.cart) for line in part.lines]
        return len(self.orders), _basket(lines)

    @property
    def ending(self) -> str:
        parts = [*((f"Order {n}", order) for n, order in enumerate(self.orders, 1)), ("Cart", self.cart)]
        rows = [f"{label}: {'; '.join(map(_shown, part.lines))} = {part.total}" for label, part in parts if part.lines]
        return "\n".join(rows) or "Empty cart"


class Summary(BaseModel):
    mode: Mode
    exact_percent: float | None
    model_calls: int
    tokens: int
    seconds: float
    reader_stepped_in: int  # turns in which the model failed, so that the result is not the model's own

    @property
    def cells(self) -> list[str]:
        exact = "not graded" if self.exact_percent is None else f"{self.exact_percent}%"
        return [
            self.mode,
            exact,
            *(f"{n:,}" for n in (self.model_calls, self.tokens, self.seconds, self.reader_stepped_in)),
        ]


def _shown(line: PartView) -> str:
    choices = tuple(Choice(group="", **dict(option)) for option in line.options)
    parts = ", ".join(map(_shown, line.parts)) if isinstance(line, LineView) else ""
    return line_text(Line(dish=line.item, quantity=line.quantity, choices=choices)) + (f" [{parts}]" if parts else "")


def _basket(lines: Iterable[WantedLine]) -> frozenset[Any]:
    """It makes no difference which half is the left one."""
    counts: Counter[Any] = Counter()
    for line in lines:
        halves = (
            frozenset((each.name.casefold(), each.amount, each.count) for each in line.options if each.side != other)
            for other in SIDES
        )
        counts[line.item.casefold(), frozenset(halves), _basket(line.parts)] += line.quantity
    return frozenset(counts.items())


def read_cases(data: bytes) -> list[Case]:
    """One JSON object a line."""
    cases = []
    for number, row in enumerate(StringIO(as_text(data), newline=None), 1):
        try:
            cases += [Case.model_validate_json(row)] if row.strip() else []
        except ValidationError as error:
            raise Refusal(f"Line {number} of the cases: {explain(error)}.") from None
    if not 1 <= len(cases) <= MOST_CASES:
        raise Refusal(f"A file of cases must hold from 1 to {MOST_CASES:,} conversations.")
    return [
        case.model_copy(update={"id": f"{at}. {case.id or case.turns[0][:60]}"}) for at, case in enumerate(cases, 1)
    ]


def throwaway(menu: Menu, rules: Rules, settings: Settings, token_ledger: Database | None = None) -> Dispatcher:
    database = throwaway_database()
    with database.write() as session:
        shop.save_menu(session, menu)
        shop.save_rules(session, rules)
    return Dispatcher(database, settings, token_ledger=token_ledger)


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
    dispatchers = {mode: throwaway(menu, always_open, settings, ledger) for mode in modes}
    english()
    for mode, dispatcher in dispatchers.items():  # so that no mode's time includes loading
        dispatcher.chat(Caller.terminal(""), "hello", "offline")
        dispatcher.router.warm_up(mode)
    for number, case in enumerate(cases):
        for mode, dispatcher in dispatchers.items():
            dispatcher.clock = clock_at(case.at)
            answers = [dispatcher.chat(Caller.terminal(str(number)), message, mode) for message in case.turns]
            turns = [
                PlayedTurn(message=m, reply=a.reply, trace=a.trace) for m, a in zip(case.turns, answers, strict=True)
            ]
            run = Run(
                case=case.id,
                mode=mode,
                turns=turns,
                orders=[a.order for a in answers if a.order],
                cart=answers[-1].cart,
            )
            run.exact = _is_exact(run, case)
            yield run


def _is_exact(run: Run, case: Case) -> bool | None:
    if case.lines is None:
        return None
    reply, address = run.turns[-1].reply.casefold(), run.orders[-1].address.casefold() if run.orders else ""
    return (
        run.outcome == (case.orders, _basket(case.lines))
        and case.total in (None, (run.orders[-1] if run.orders else run.cart).total)
        and all(text.casefold() in address for text in case.address_has)
        and all(text.casefold() in reply for text in case.reply_has)
        and not any(text.casefold() in reply for text in case.reply_lacks)
    )


def summarise(runs: Sequence[Run]) -> list[Summary]:
    summaries = []
    for mode in dict.fromkeys(run.mode for run in runs):
        graded = [run.exact for run in runs if run.mode == mode and run.exact is not None]
        traces = [turn.trace for run in runs if run.mode == mode for turn in run.turns]
        summary = Summary(
            mode=mode,
            exact_percent=round(100 * sum(graded) / len(graded), 1) if graded else None,
            model_calls=sum(len(trace.steps) for trace in traces),
            tokens=sum(trace.tokens for trace in traces),
            seconds=round(sum(trace.seconds for trace in traces), 3),
            reader_stepped_in=sum(trace.engine == "reader" and bool(trace.trouble) for trace in traces),
        )
        summaries.append(summary)
    return summaries


def by_case(runs: Iterable[Run]) -> dict[str, list[Run]]:
    grouped: dict[str, list[Run]] = {}
    for run in runs:
        grouped.setdefault(run.case, []).append(run)
    return grouped


def differ(runs: Iterable[Run]) -> bool:
    return len({(run.outcome, run.exact) for run in runs}) > 1


class Report(BaseModel):
    summary: list[Summary]
    differing: list[str]
    runs: list[Run]

    @staticmethod
    def of(runs: list[Run]) -> "Report":
        return Report(
            summary=summarise(runs), differing=[case for case, own in by_case(runs).items() if differ(own)], runs=runs
        )
