"""Look a message up by its outcome's name, and fill in its blanks."""

import re
from datetime import date, datetime
from functools import cache, singledispatch
from pathlib import Path
from string import Formatter

from babel.dates import format_date, format_datetime
from babel.messages.pofile import read_po

from orderbot.ordering import money
from orderbot.ordering.outcome import More, Outcome, Price, Signal

_LANGUAGE = "en"
_JOINED = {"rows": "\n", "words": " ", "commas": ", "}
_LISTED = 12  # unless a blank says otherwise, as in {dishes:or,20}
_GAP = re.compile(r"(?<=\S) {2,}")  # left by an empty blank


@cache
def messages() -> dict[str, str]:
    with (Path(__file__).with_name("locales") / f"{_LANGUAGE}.po").open("rb") as file:
        return {str(message.id): str(message.string) for message in read_po(file) if message.id}


@singledispatch
def say(said: object) -> str:
    """An outcome's words. Other values that need more than one message register their own way."""
    match said:
        case None | Signal():
            return ""
        case Price(amount, currency):
            return money.show(amount, currency)
        case Outcome():
            key = ".".join(filter(None, (type(said).__name__, getattr(said, "variant", ""))))
            return message(key, **vars(said))
    return str(said)


def message(key: str, /, **blanks: object) -> str:
    return _GAP.sub(" ", _BLANKS.vformat(messages()[key], (), blanks)).rstrip()


class _Blanks(Formatter):
    """After its colon, a blank has a way to join a list, or a date pattern as CLDR writes them."""

    def format_field(self, value: object, format_spec: str) -> str:
        match value:
            case datetime():
                return format_datetime(value, format_spec, locale=_LANGUAGE)
            case date():
                return format_date(value, format_spec, locale=_LANGUAGE)
            case list() | tuple():
                return _listed([text for each in value if (text := self.format_field(each, ""))], format_spec)
        return format(value, format_spec) if format_spec else say(value)


def _listed(texts: list[str], how: str) -> str:
    if how in _JOINED:
        return _JOINED[how].join(texts)
    link, _, limit = how.partition(",")
    if len(texts) > (most := int(limit or _LISTED)):
        texts = [*texts[: most - 1], say(More(len(texts) - most + 1))]
    return message(f"list.{link or 'and'}", first=texts[:-1], last=texts[-1]) if texts[1:] else "".join(texts)


_BLANKS = _Blanks()
