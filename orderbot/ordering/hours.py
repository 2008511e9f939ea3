"""Opening hours. Times are compared as instants, so a change of the clocks cannot stretch or shrink a shift."""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_CLOCK = r"\s*(\d{1,2})(?:[:.](\d\d))?\s*([ap]m)?\s*"
_SHIFT = re.compile(f"{_CLOCK}(?:-|–|to){_CLOCK}")

Hours = Mapping[str, Sequence[str]]


def _minutes(hour: str, minute: str | None, half: str | None) -> int | None:
    if int(minute or 0) > 59 or int(hour) > (12 if half else 24):
        return None
    hours = int(hour) % 12 + 12 * (half.lower() == "pm") if half else int(hour)
    return hours % 24 * 60 + int(minute or 0)


def read_shift(text: str) -> tuple[int, int]:
    """Minutes after midnight. A shift that ends at or before its start ends on the next day."""
    found = _SHIFT.fullmatch(text.lower().replace("noon", "12pm").replace("midnight", "12am"))
    if found and (found[6] or (found[2] and found[5] and not found[3])):  # "5-10" is unclear
        end = _minutes(*found.group(4, 5, 6))
        halves = [found[3]] if found[3] or not found[6] or int(found[1]) > 12 else ["am", "pm"]
        starts = [start for half in halves if (start := _minutes(found[1], found[2], half)) is not None]
        start = min(starts, key=lambda start: ((end or 0) - start - 1) % (24 * 60), default=None)  # "5-11pm" is 6 hours
        if start is not None and end is not None:
            return start, end if end > start else end + 24 * 60
    raise ValueError(f'"{text}" is not a shift such as 17:00-23:00 or 5pm-11pm')


def tidy_shift(text: str) -> str:
    return "-".join(f"{minutes // 60 % 24:02}:{minutes % 60:02}" for minutes in read_shift(text))


def openings(hours: Hours, closed: Collection[date], zone: ZoneInfo, now: datetime) -> list[tuple[datetime, datetime]]:
    """The open spells from now until two weeks on. A shift belongs to the date on which it starts."""
    spells: list[tuple[datetime, datetime]] = []
    today = now.astimezone(zone).date()
    for day in (today + timedelta(days) for days in range(-1, 15)):
        shifts = () if day in closed else hours.get(DAYS[day.weekday()], ()) if hours else ("00:00-00:00",)
        midnight = datetime.combine(day, time(), zone)
        for shift in sorted(map(read_shift, shifts)):
            start, end = ((midnight + timedelta(minutes=minutes)).astimezone(UTC) for minutes in shift)
            if spells and start <= spells[-1][1]:
                spells[-1] = (spells[-1][0], max(end, spells[-1][1]))
            else:
                spells.append((start, end))
    return [spell for spell in spells if spell[1] > now]
