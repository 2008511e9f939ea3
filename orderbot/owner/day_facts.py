"""Code's own summary of a day. Each fact is a whole sentence, so its figure cannot be parted from its subject."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from sqlmodel import Session

from orderbot.dispatcher import Trace
from orderbot.ordering.matching.foods import DRINKS, FOODS
from orderbot.ordering.rules import Rules
from orderbot.ordering.status import OPEN, VOID
from orderbot.ordering.words import bare, listed
from orderbot.store import sales, shop
from orderbot.store.day import Records, records_of

SOLD, IN_VAIN, WRONG = HEADINGS = ("What sold", "Asked for in vain", "What went wrong")
_MOST_NAMED = 5


class Fact(NamedTuple):
    heading: str
    text: str  # for the owner
    for_model: str  # without what customers typed, which may hold a name or an address


def facts_of(session: Session, day: date) -> list[Fact]:
    rules = shop.load(session).rules
    records = records_of(session, day, rules)
    return [
        *(Fact(SOLD, text, text) for text in _sold(session, day, rules, records)),
        *_in_vain(records.not_on_menu),
        *_wrong(records),
    ]


def by_heading(facts: list[Fact]) -> dict[str, list[str]]:
    return {
        heading: [fact.text for fact in facts if fact.heading == heading] or ["Nothing on record."]
        for heading in HEADINGS
    }


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def _sold(session: Session, day: date, rules: Rules, records: Records) -> Iterator[str]:
    for _, count, total in sales.takings(session, day, rules.currency, day):
        average = f", or {rules.show(round(total / count))} an order" if count > 1 else ""
        yield f"Takings were {rules.show(total)}, from {_counted(count, 'order')}{average}."
    if still_open := sum(records.statuses.get(status, 0) for status in OPEN):
        yield f"The kitchen still has {_counted(still_open, 'order')} open."
    for dish, portions in sales.best_sellers(session, day, _MOST_NAMED, day):
        yield f"{dish} sold {_counted(portions, 'portion')}."


def _in_vain(asked: Counter[str]) -> Iterator[Fact]:
    ranked = asked.most_common()
    for text, times in ranked[:_MOST_NAMED]:
        rest = f"is not on the menu, and was asked for {_counted(times, 'time')}."
        foods = " ".join(word.text for word in bare(text) if word.key in FOODS | DRINKS)
        yield Fact(IN_VAIN, f"“{text}” {rest}", f"{f'A kind of {foods}' if foods else 'Something'} {rest}")
    if others := ranked[_MOST_NAMED:]:
        text = f"Customers asked for {_counted(len(others), 'other thing')} that the menu lacks."
        yield Fact(IN_VAIN, text, text)


def _wrong(records: Records) -> Iterator[Fact]:
    traces = [(conversation, Trace.model_validate_json(trace)) for conversation, trace in records.traces]
    callers = {who for who, trace in traces if any(call.name == "call_staff" for call in trace.calls)}
    troubled = [trace for _, trace in traces if trace.trouble]
    causes = Counter(cause for trace in troubled for cause in set(trace.trouble))
    rejected, cancelled = (records.statuses.get(status, 0) for status in VOID)
    nothing = Counter[str]()
    for sentence, count, thing, examples in (
        ("The kitchen rejected {}", rejected, "order", nothing),
        ("Customers cancelled {}", cancelled, "order", nothing),
        ("{} asked for a person", len(callers), "customer", nothing),
        ("The kitchen has yet to answer {} for a person", records.still_calling, "call", nothing),
        ("The assistant did not understand {}", records.not_understood.total(), "phrase", records.not_understood),
        ("The model had trouble {}", len(troubled), "time", causes),
    ):
        if count:
            text = sentence.format(_counted(count, thing))
            quoted = listed(f"“{example}”" for example, _ in examples.most_common(3))
            yield Fact(WRONG, f"{text}, such as {quoted}." if quoted else f"{text}.", f"{text}.")
