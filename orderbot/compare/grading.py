"""Hold an ending to each expectation of its case."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from pydantic import BaseModel

from orderbot.compare.cases import Case
from orderbot.compare.endings import Ending, basket, essence, lines_text, notes_of
from orderbot.ordering.words import listed


class Check(BaseModel):
    key: str  # of the case
    expected: str
    actual: str
    passed: bool


def checks_of(case: Case, ending: Ending, reply: str) -> list[Check]:
    return [*_food(case, ending), *_handover(case, ending), *_texts(case, ending, reply)]


def _check(key: str, expected: object, actual: object, passed: bool) -> Check:
    return Check(key=key, expected=str(expected) or "none", actual=str(actual) or "none", passed=passed)


def _food(case: Case, ending: Ending) -> Iterator[Check]:
    if case.lines is not None:
        is_same = basket(case.lines, with_notes=False) == basket(ending.lines, with_notes=False)
        yield _check("lines", lines_text(case.lines), lines_text(ending.lines), is_same)
    standing = len(ending.standing)
    cancelled = len(ending.orders) - standing
    if case.lines is not None or case.orders is not None:
        actual = f"{standing}, and {cancelled} cancelled" if cancelled else standing
        yield _check("orders", case.orders or 0, actual, standing == (case.orders or 0))
    if case.cancelled is not None:
        yield _check("cancelled", case.cancelled, cancelled, cancelled == case.cancelled)
    if case.no_notes:
        notes = notes_of(ending.lines)
        yield _check("no_notes", "", "; ".join(notes), not notes)


def _handover(case: Case, ending: Ending) -> Iterator[Check]:
    last = ending.last
    if case.total is not None:
        yield _check("total", case.total, last.total, case.total == Decimal(last.total))
    for key in ("fulfilment", "table", "name", "phone"):
        if (wanted := getattr(case, key)) is not None:
            yield _check(key, wanted, getattr(last, key), essence(wanted) == essence(getattr(last, key)))
    if case.allergies is not None:
        noted = ", ".join(last.allergies)
        has_each = all(any(_found(wanted.split("|"), noted)) for wanted in case.allergies)
        yield _check(
            "allergies", ", ".join(case.allergies), noted, has_each and len(last.allergies) == len(case.allergies)
        )
    if case.due:
        due = ending.standing[-1].due_at.astimezone(case.due.tzinfo) if ending.standing else None
        yield _check("due", case.due.isoformat(), due.isoformat() if due else "", due == case.due)


def _texts(case: Case, ending: Ending, reply: str) -> Iterator[Check]:
    address, notes = ending.last.address, "; ".join(filter(None, [*notes_of(ending.lines), ending.last.note]))
    for key, text in (("notes_have", notes), ("address_has", address), ("reply_has", reply)):
        if wanted := getattr(case, key):
            yield _check(key, _quoted(wanted, "and"), text, all(_found(wanted, text)))
    if wanted := case.reply_has_any:
        yield _check("reply_has_any", _quoted(wanted, "or"), reply, any(_found(wanted, reply)))
    for key, text in (("address_lacks", address), ("reply_lacks", reply)):
        if unwanted := getattr(case, key):
            yield _check(key, f"no {_quoted(unwanted, 'or')}", text, not any(_found(unwanted, text)))


def _found(pieces: Sequence[str], text: str) -> Iterator[bool]:
    return (piece.casefold() in text.casefold() for piece in pieces)


def _quoted(pieces: Sequence[str], last: str) -> str:
    return listed((f"“{piece}”" for piece in pieces), last, most=len(pieces))
