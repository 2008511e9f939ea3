"""The weekly hours on the calendar. A shift belongs to the date on which it starts."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from orderbot.ordering.hours import ALL_DAY, DAWN, DAYS, HOUR, NOON, TO, WHOLE_DAY, minutes_of
from orderbot.ordering.outcome import Outcome

_DATES = re.compile(rf"(\d{{4}}-\d\d-\d\d)(?:\s*{TO}\s*(\d{{4}}-\d\d-\d\d))?")
_MOST_DAYS = 366

Hours = Mapping[str, Sequence[str]]


class Weekday(Outcome):
    variant: str


class Times(Outcome):
    shifts: Sequence[str]
    days: Sequence[Weekday]


class EveryDay(Outcome):
    shifts: Sequence[str]


def times_of(hours: Hours) -> list[Outcome]:
    """Days with the same shifts go together."""
    days: dict[tuple[str, ...], list[Weekday]] = {}
    for day in filter(hours.get, DAYS):
        days.setdefault(tuple(hours[day]), []).append(Weekday(day))
    return [EveryDay(shifts) if len(own) == len(DAYS) else Times(shifts, own) for shifts, own in days.items()]


def _shifts_on(hours: Hours, day: date) -> list[tuple[int, int]]:
    return sorted(map(minutes_of, hours.get(DAYS[day.weekday()], ()) if hours else [ALL_DAY]))


def openings(
    hours: Hours, closed: Collection[date], zone: ZoneInfo, now: datetime
) -> Iterator[tuple[datetime, datetime]]:
    """The shifts from yesterday on, as instants, so that a change of the clocks cannot stretch or shrink one."""
    today = now.astimezone(zone).date()
    weeks = 2 + len(closed)  # at worst, each closed date takes the one open day of its week
    for day in (today + timedelta(days) for days in range(-1, 7 * weeks)):
        midnight = datetime.combine(day, time(), zone)
        for shift in () if day in closed else _shifts_on(hours, day):
            start, end = ((midnight + timedelta(minutes=minutes)).astimezone(UTC) for minutes in shift)
            yield start, end


def trading_day(hours: Hours, local: datetime) -> date:
    """The small hours count as the day before, until its last shift has ended and then until dawn or opening time."""
    today, yesterday = local.date(), local.date() - timedelta(1)
    shifts = _shifts_on(hours, today)
    night_ends = [end - WHOLE_DAY for _, end in _shifts_on(hours, yesterday)]
    night_ends += [end for start, end in shifts if start == 0 and end < NOON]  # a night written as "00:00-06:00"
    morning = min([DAWN, *(start for start, _ in shifts if start > 0)])
    return yesterday if local.hour * HOUR + local.minute < max([morning, *night_ends]) else today


def date_ranges(days: Iterable[date]) -> list[tuple[date, ...]]:
    """Days in a row as their first and last, and any other by itself."""
    ranges: list[tuple[date, ...]] = []
    for day in sorted(set(days)):
        follows = ranges and (day - ranges[-1][-1]).days == 1
        ranges.append((ranges.pop()[0], day) if follows else (day,))
    return ranges


def read_dates(text: str) -> list[date]:
    """One date, or each of "2027-08-01 to 2027-08-14"."""
    if not (found := _DATES.fullmatch(text.strip())):
        raise ValueError(f'write "{text}" as year-month-day, such as 2027-12-25 or 2027-08-01 to 2027-08-14')
    try:
        first, last = map(date.fromisoformat, (found[1], found[2] or found[1]))
    except ValueError:
        raise ValueError(f'"{text}" is not in the calendar') from None
    if not 0 <= (last - first).days < _MOST_DAYS:
        raise ValueError(f'"{text}" must run forwards, for a year at most')
    return [first + timedelta(days) for days in range((last - first).days + 1)]
