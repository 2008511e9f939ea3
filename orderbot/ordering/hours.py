"""Read days and shifts as owners type them, and keep them as "17:00-01:00". What could mean two things is asked."""

import re
from collections.abc import Sequence
from typing import NamedTuple

DAY_NAMES = {
    name[:3].lower(): name for name in ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
}
DAYS = tuple(DAY_NAMES)
HOUR, NOON, WHOLE_DAY = 60, 12 * 60, 24 * 60  # in minutes
ALL_DAY = "00:00-00:00"
DAWN = 4 * HOUR  # when a night has ended, unless the hours say otherwise

TO = r"(?:[-–—]|to|till|until)"
_TIME = r"\s*(\d\d?)(?:[:.]([0-5]\d))?\s*(?:([ap])\.?m\.?)?\s*"
_SHIFT = re.compile(f"{_TIME}{TO}{_TIME}")
_ALL_DAY = re.compile(r"(open )?(all day|24 ?(h|hrs|hours))")
_KEPT = re.compile("-".join([r"(?:[01]\d|2[0-3]):[0-5]\d"] * 2))
_NAMED = {0: "midnight", NOON: "noon"}


class _Time(NamedTuple):
    hour: str
    minute: str | None
    half: str | None  # "a" or "p"

    @property
    def on_a_dial(self) -> bool:
        return 1 <= int(self.hour) <= 12

    def minutes(self, half: str | None = None) -> int:
        half = self.half or half
        hour = int(self.hour) % 12 + 12 * (half == "p") if half else int(self.hour) % 24
        return hour * HOUR + int(self.minute or 0)


def span(start: int, end: int) -> tuple[int, int]:
    """A shift that ends at or before its start ends on the next day. Whoever writes 23:59 means midnight."""
    end = 0 if end == WHOLE_DAY - 1 else end
    return start, end if end > start else end + WHOLE_DAY


def minutes_of(shift: str) -> tuple[int, int]:
    """Its start and end, after the midnight before it."""
    return span(*(int(hour) * HOUR + int(minute) for hour, minute in re.findall(r"(\d\d):(\d\d)", shift)))


def read_day(text: str) -> str:
    """ "Tues" and "Tuesdays" are tue, but "mon-fri" is not mon."""
    typed = text.strip(" .").lower().removesuffix("s")
    if not DAY_NAMES.get(typed[:3], "").lower().startswith(typed or "?"):
        raise ValueError(f'"{text}" is not one day of the week')
    return typed[:3]


def read_shift(text: str, *, alone: bool = True) -> str:
    """In the form that is kept. `alone` says that its day has no other shift."""
    typed = text.strip().lower()
    if _ALL_DAY.fullmatch(typed):
        return ALL_DAY
    found = _SHIFT.fullmatch(re.sub("(12 ?)?noon|midday", "12pm", re.sub("(12 ?)?midnight", "12am", typed)))
    if not found or not _is_whole(start := _Time(*found.group(1, 2, 3)), end := _Time(*found.group(4, 5, 6))):
        raise ValueError(f'"{text}" is not a shift such as 17:00-23:00 or 5pm-11pm')
    shift = _with_halves(start, end, typed) if end.half else _on_the_clock(start, end, alone)
    if shift is None:
        raise ValueError(
            f'what times of day are "{text}"? Write am or pm after each, or noon or midnight, as in noon-2:30pm'
        )
    return "-".join(f"{minutes // HOUR % 24:02}:{minutes % HOUR:02}" for minutes in shift)


def _is_whole(start: _Time, end: _Time) -> bool:
    exist = all(time.on_a_dial if time.half else int(time.hour) <= 24 for time in (start, end))
    return exist and bool(end.half or (start.minute and end.minute and not start.half))


def _with_halves(start: _Time, end: _Time, typed: str) -> tuple[int, int] | None:
    if not start.half and start.on_a_dial:
        readings = (span(start.minutes(half), end.minutes()) for half in "ap")
        short, long = sorted(readings, key=lambda shift: shift[1] - shift[0])
        return None if 8 <= long[0] // HOUR <= 12 else short  # "5-11pm" is an evening, but "10-11pm" may be a day
    opens, closes = span(start.minutes(), end.minutes())
    noon_for_midnight = closes == WHOLE_DAY + NOON and not typed.endswith("noon")  # "5pm-12pm"
    midnight_for_noon = typed.startswith("12") and opens < HOUR and NOON < closes < WHOLE_DAY  # "12am-3pm"
    return None if noon_for_midnight or midnight_for_noon else (opens, closes)


def _on_the_clock(start: _Time, end: _Time, alone: bool) -> tuple[int, int] | None:
    """With no am or pm it is the 24-hour clock, unless it looks like the other one."""
    opens, closes = span(start.minutes(), end.minutes())
    if start.on_a_dial and end.on_a_dial and min(len(start.hour), len(end.hour)) == 1:  # "5:30-10:30"
        return None
    may_end_sooner = end.on_a_dial and closes - opens > NOON and closes > WHOLE_DAY
    through_the_night = closes > WHOLE_DAY + DAWN and closes - opens >= 15 * HOUR  # "11:00-10:00", not "11:00-02:00"
    return None if may_end_sooner and (through_the_night or not alone) else (opens, closes)


def is_kept_form(shift: str) -> bool:
    return bool(_KEPT.fullmatch(shift))


def read_shifts(texts: Sequence[str]) -> tuple[str, ...]:
    """One day's."""
    return tuple(read_shift(text, alone=len(texts) == 1) for text in texts)


def write_shifts(shifts: Sequence[str]) -> list[str]:
    """One day's, so that `read_shifts` gives them back with no question."""
    try:
        return list(read_shifts(shifts))
    except ValueError:
        return [with_am_and_pm(shift) for shift in shifts]


def with_am_and_pm(shift: str) -> str:
    def written(minutes: int) -> str:
        hour, minute = divmod(minutes, HOUR)
        return _NAMED.get(minutes) or f"{hour % 12 or 12}:{minute:02}{'am' if minutes < NOON else 'pm'}"

    return "-".join(written(minutes % WHOLE_DAY) for minutes in minutes_of(shift))
