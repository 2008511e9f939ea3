"""A week of hours as the owner types it, with a box for each day."""

from collections.abc import Callable, Mapping, Sequence

import streamlit as st

from orderbot.ordering.hours import ALL_DAY, DAYS, read_shifts, with_am_and_pm
from orderbot.ordering.words import parts
from orderbot.web.markup import div

EXAMPLES = "Like 11:30-14:00, 17:00-01:00, or 5pm-11pm, or all day."


def typed_days(week: Mapping[str, Sequence[str]]) -> dict[str, str]:
    is_never_open = week and not any(week.values())  # empty boxes would say "always open"
    return {day: "closed" if is_never_open else ", ".join(week.get(day, ())) for day in DAYS}


def read_days(typed: Mapping[str, str]) -> dict[str, list[str]]:
    days = {day: parts(text) for day, text in typed.items()}
    return {day: [each for each in shifts if each.lower() != "closed"] for day, shifts in days.items() if shifts}


def boxes(box: Callable[[str], str]) -> dict[str, str]:
    """`box` draws the field of a day, and gives its text."""
    typed = {}
    with st.container(horizontal=True):
        for day in DAYS:
            with st.container(width=240, gap=None):
                typed[day] = box(day)
                st.html(div("small", _said_back(typed[day]) or "\N{NO-BREAK SPACE}"))  # so that nothing moves
    return typed


def _said_back(text: str) -> str:
    """So that whoever meant midnight by "11:00-12:00" sees that it is noon. A fault is named when it is saved."""
    try:
        shifts = read_shifts(parts(text))
    except ValueError:
        return ""
    return "all day" if ALL_DAY in shifts else ", ".join(map(with_am_and_pm, shifts))
