"""Look a message up by its outcome's name, and fill in its blanks."""

import re
from datetime import date, datetime
from decimal import Decimal
from functools import cache, singledispatch
from pathlib import Path
from string import Formatter

from babel.dates import format_date, format_datetime
from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol, get_group_symbol

from orderbot.ordering import money
from orderbot.ordering.language import ENGLISH, current_language
from orderbot.ordering.outcome import More, Outcome, Price, Signal
from orderbot.ordering.words import keys

LOCALES = Path(__file__).with_name("locales")
LANGUAGES = (ENGLISH, *sorted({path.stem for path in LOCALES.glob("*.po")} - {ENGLISH}))
_JOINED = {"rows": "\n", "words": " "}
_LISTED = 12  # unless a blank says otherwise, as in {dishes:or,20}
_GAP = re.compile(r"(?<=\S) {2,}")  # left by an empty blank


@cache
def messages(language: str = ENGLISH) -> dict[str, str]:
    with (LOCALES / f"{language}.po").open("rb") as file:
        return {str(message.id): str(message.string) for message in read_po(file) if message.id}


@cache
def food_names(language: str) -> dict[str, str]:
    """By their English names."""
    return {name: _template(key, language) for key, name in messages().items() if key.startswith("food.")}


@cache
def _food_names_by_key(language: str) -> dict[tuple[str, ...], str]:
    return {keys(english): name for english, name in food_names(language).items()}


def food_name(english: str) -> str:
    """An allergen, food or diet in the current language. One that the catalogue lacks stays as it is written."""
    language = current_language()
    return english if language == ENGLISH else _food_names_by_key(language).get(keys(english), english)


def _template(key: str, language: str) -> str:
    return messages(language).get(key) or messages()[key]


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
    return _GAP.sub(" ", _BLANKS.vformat(_template(key, current_language()), (), blanks)).rstrip()


class _Blanks(Formatter):
    """After its colon, a blank has a way to join a list, or a date pattern as CLDR writes them. !t marks foods."""

    def convert_field(self, value: object, conversion: str | None) -> object:
        if conversion and isinstance(value, list | tuple):
            return [self.convert_field(each, conversion) for each in value]
        return food_name(value) if conversion and isinstance(value, str) else value

    def format_field(self, value: object, format_spec: str) -> str:
        language = current_language()
        match value:
            case datetime():
                return format_datetime(value, format_spec, locale=language)
            case date():
                return format_date(value, format_spec, locale=language)
            case list() | tuple():
                return _listed([text for each in value if (text := self.format_field(each, ""))], format_spec)
            case int() | float() | Decimal() if format_spec:
                marks = {".": get_decimal_symbol(language), ",": get_group_symbol(language)}
                return format(value, format_spec).translate(str.maketrans(marks))
        return say(value)


def _listed(texts: list[str], how: str) -> str:
    if how == "commas":
        return _template("list.comma", current_language()).join(texts)
    if how in _JOINED:
        return _JOINED[how].join(texts)
    link, _, limit = how.partition(",")
    if len(texts) > (most := int(limit or _LISTED)):
        texts = [*texts[: most - 1], say(More(len(texts) - most + 1))]
    return message(f"list.{link or 'and'}", first=texts[:-1], last=texts[-1]) if texts[1:] else "".join(texts)


_BLANKS = _Blanks()
