"""A model's comments on the facts of a day. It picks the facts and says what to make of them; code states them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from text_to_num import text2num

from orderbot.dispatcher import Dispatcher
from orderbot.engines.model_client import ModelFailure
from orderbot.ordering.matching.spelling import is_everyday
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import bare, keys
from orderbot.owner.day_facts import Fact
from orderbot.owner.prompt_functions import declared
from orderbot.store import shop

_MOST_COMMENTS = 5
_LONGEST = 400
_TAGGED = re.compile(r"^[\W\d]*F(\d{1,3})\b[\])*:.\s–—-]*(.*)")
_TRIMMINGS = " *:–—-"
_AMOUNTS = frozenset(
    keys(
        "dozen half halves halved third quarter fourth fifth sixth seventh eighth ninth tenth twice thrice double "
        "doubled triple tripled quadrupled single couple pair percent tens hundreds thousands millions none nil"
    )
)


class Comment(NamedTuple):
    fact: str  # code's words
    remark: str  # the model's


class Comments(NamedTuple):
    shown: list[Comment]
    notice: str = ""  # why there are fewer than the model wrote, or none


def comments_on(dispatcher: Dispatcher, facts: Sequence[Fact]) -> Comments:
    if not facts:
        return Comments([], "There is nothing to comment on.")
    tagged = "\n".join(f"[F{number}] {fact.for_model}" for number, fact in enumerate(facts, 1))
    try:
        reply = declared("summarise_day").run(dispatcher, {"facts": tagged})
    except ModelFailure as failure:
        return Comments([], f"The model gave no comments: {failure}.")
    with dispatcher.database.read() as session:
        menu = shop.load(session).menu
    written = _remarks(reply.whole_lines, facts)
    shown = [Comment(fact.text, remark) for fact, remark in written.items() if _may_show(remark, fact, menu)]
    if len(shown) < len(written):
        why = "for holding a figure or another fact's dish, or for their length"
        return Comments(shown[:_MOST_COMMENTS], f"Some of the model's comments are left out, {why}.")
    return Comments(shown[:_MOST_COMMENTS], "" if shown else "The model gave no comments in the form that was asked.")


def _remarks(lines: Sequence[str], facts: Sequence[Fact]) -> dict[Fact, str]:
    """The first for each fact. A small model copies the fact out, and may comment on the line below."""
    remarks: dict[Fact, str] = {}
    for line, below in pairwise([*filter(str.strip, lines), ""]):
        if (found := _TAGGED.match(line)) and 1 <= int(found[1]) <= len(facts):
            fact = facts[int(found[1]) - 1]
            beside = found[2].removeprefix(fact.for_model).strip(_TRIMMINGS)
            if remark := beside or ("" if _TAGGED.match(below) else below.strip(_TRIMMINGS)):
                remarks.setdefault(fact, remark)
    return remarks


def _may_show(remark: str, fact: Fact, menu: Menu) -> bool:
    said, own = (f" {' '.join(keys(text))} " for text in (remark, fact.for_model))
    names = (f" {' '.join(keys(name))} " for name in menu.dishes)
    names_another_dish = any(name in said and name not in own for name in names)
    return len(remark) <= _LONGEST and not names_another_dish and not _holds_a_figure(remark)


def _holds_a_figure(text: str) -> bool:
    """The key of an English number word is its digits."""
    words = bare(text)
    letters = text + "".join(word.key for word in words)
    return any(map(str.isnumeric, letters)) or any(
        w.key in _AMOUNTS or _is_foreign_number(text[w.start : w.end]) for w in words
    )


def _is_foreign_number(word: str) -> bool:
    """But "once" is English before it is Spanish."""
    for language in () if is_everyday(word.lower()) else ("es", "fr", "de"):
        try:
            text2num(word, language)
        except ValueError:
            continue
        return True
    return False
