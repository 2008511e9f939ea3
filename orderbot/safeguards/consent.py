"""Whether a message is a yes, or a plain command to do what cannot be undone. It is only if all of its words say so."""

import re
from collections.abc import Iterator, Sequence

from orderbot.ordering.words import fold
from orderbot.safeguards.phrasebook import Phrasebook, load
from orderbot.wording import current_language
from orderbot.wording.glossary import in_english, wordings

_DATA = load("consent.toml")
_YES, _COMMANDS, _ORDERS = (Phrasebook(_DATA[book], _DATA["parts"]) for book in ("yes", "command", "order"))
_SILENT = re.compile(r"[\ufe0f\U0001f3fb-\U0001f3ff]|[:;]-?[)d](?!\w)|\b-\b")  # an emoji's colour, ":)", "spot-on"
_WORD = re.compile(r"\w+|\.{2,}|\S")  # "?", "…" and "👎" are words that no phrase holds
_BREAKS = {",", ".", "!", "-", "–", "—", ";"}
_MOST_WORDS = 40
_MOST_TRANSLATED = 300  # characters
_PLAIN, _OF_AN_ORDER = {"agreement", "acknowledgement"}, {"instruction", "approval"}
_FIRM = {"agreement", "instruction"}
_PLACES = {
    "first": slice(0, 1),
    "second": slice(1, 2),
    "third": slice(2, 3),
    "last": slice(-1, None),
    "every": slice(None),
    "unclear": slice(0),
}


def is_yes(message: str, *, firm: bool = False) -> bool:
    """To an order. "Yes please x" is one, and "ok one more thing" is not. "Ok" and "oh good" are not `firm`."""
    return any(kinds & (_FIRM if firm else _PLAIN | _OF_AN_ORDER) for kinds in _readings_as_yes(message))


def is_plain_yes(message: str) -> bool:
    """To any question. "Go ahead" is one, and "that's fine" is not."""
    return any(kinds & _PLAIN and not kinds & _OF_AN_ORDER for kinds in _readings_as_yes(message))


def plain_command(message: str) -> str | None:
    """The one kind of command that the message is, politeness aside. "Can I cancel?" is none."""
    readings = [
        kinds - {"politeness"} for each in _wordings(message) for kinds, _ in _readings(_COMMANDS, _words(each))
    ]
    commands = {min(kinds) for kinds in readings if len(kinds) == 1}
    return None if "refusal" in commands else min(commands, default=None)


def orders_meant(message: str, numbers: Sequence[int]) -> list[int] | None:
    """Those that "order 12", "the first" or "both" points at: none if that is unclear, and None if nothing points."""
    words = _without_politeness(_words(in_english(message, current_language()).english))
    pointers = {word: kind for word in words if (kind := _ORDERS.kind_of(_as_any_number(word)))}
    meant = {(int(word),) if kind == "number" else tuple(numbers[_PLACES[kind]]) for word, kind in pointers.items()}
    return None if not meant else list(meant.pop()) if len(meant) == 1 else []


def _without_politeness(words: Sequence[str]) -> Iterator[str]:
    """The "all" of "thanks for all your help" points at nothing."""
    at = 0
    while at < len(words):
        end = max((end for end, kind in _COMMANDS.phrases(words, at) if kind == "politeness"), default=None)
        yield from () if end else (words[at],)
        at = end or at + 1


def _readings_as_yes(message: str) -> list[frozenset[str]]:
    readings = (reading for wording in _wordings(message) for reading in _readings(_YES, _words(wording)))
    return [kinds for kinds, last in readings if last != "lead"]


def _wordings(message: str) -> list[str]:
    return wordings(message) if len(message) <= _MOST_TRANSLATED else [message]


def _words(message: str) -> list[str]:
    return _WORD.findall(_SILENT.sub(" ", fold(message)).replace("100%", "💯"))


def _as_any_number(word: str) -> str:
    return "0" if word.isdecimal() and len(word) < 10 else word


def _readings(book: Phrasebook, words: Sequence[str]) -> set[tuple[frozenset[str], str]]:
    """For each way to cut all of the words into phrases, their kinds and the kind of the last."""
    if len(words) > _MOST_WORDS:
        return set()
    words = [book.mended(_as_any_number(word)) for word in words]
    reaching: list[set[tuple[frozenset[str], str]]] = [{(frozenset(), "")}, *(set() for _ in words)]
    for start, word in enumerate(words):
        if word in _BREAKS:
            reaching[start + 1] |= reaching[start]
        for end, kind in book.phrases(words, start) if reaching[start] else ():
            reaching[end] |= {(kinds | {kind}, kind) for kinds, _ in reaching[start]}
    return reaching[-1]
