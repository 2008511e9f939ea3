"""Read a model's names for dishes, in the form that it was asked for or in one of those that models drift into."""

import re
from collections.abc import Iterable, Iterator, Sequence

from orderbot.ordering.words import Word, bare, keys

_BULLET = re.compile(r"\s*(?:[-*•]|\d+[.)])\s+")
_NEW_ENTRY = re.compile(r',(?=\s*"[^"]*"\s*:)')  # of JSON that is all on one line
_AFTER_NAME = re.compile(r"""[\s*_`"'”).!]*(?:\([^()]*\)[\s*]*)?(?:[:=→|]|[-–—]>?\s|$)""")
_ASIDE = re.compile(r"\([^()]*\)|[*`]")  # or emphasis
_BETWEEN = re.compile(r"[,;|、，]|\s/\s|\sor\s")
_WRAPPING = " \t*_`\"'“”‘’[]{}.!>"
_NO_NAME = re.compile(r"(?i)none\b.*|n/?a|null|nothing|no (?:other |alternative )?(?:names?|alias(?:es)?)\b.*")


def names_in(lines: Iterable[str], dishes: Sequence[str]) -> dict[str, list[str]]:
    """By dish, for each that the reply has a line about."""
    longest_first = sorted(dishes, key=len, reverse=True)
    found: dict[str, list[str]] = {}
    heading = None  # a dish alone on its line, with its names in a list below
    for line in (entry for whole in lines for entry in _NEW_ENTRY.split(whole) if entry.strip()):
        bullet = _BULLET.match(line)
        text = line[bullet.end() :] if bullet else line
        if entry := _entry(line, longest_first) or _entry(text.lstrip("# "), longest_first):
            dish, rest = entry
            found.setdefault(dish, []).extend(_names(rest))
            heading = None if rest.strip(_WRAPPING) else dish
        elif heading and ":" not in text and "**" not in text and (bullet or text.lstrip().startswith('"')):
            found[heading].extend(_names(text))
        else:
            heading = None
    return found


def _entry(line: str, dishes: Sequence[str]) -> tuple[str, str] | None:
    """The dish that the line starts with, and what follows it."""
    words = bare(line)
    for dish in dishes:
        if (end := _end_of(dish, words)) and (gap := _AFTER_NAME.match(line, end)):
            rest = line[gap.end() :]
            is_copied = "|" in gap[0]  # the dish's line as it was sent, perhaps with names after it
            return dish, (rest.rpartition(":")[2] if ":" in rest else "") if is_copied else rest
    return None


def _end_of(dish: str, words: Sequence[Word]) -> int:
    name = keys(dish)
    return words[len(name) - 1].end if name and tuple(word.key for word in words[: len(name)]) == name else 0


def _names(text: str) -> Iterator[str]:
    names = (" ".join(piece.strip(_WRAPPING).lower().split()) for piece in _BETWEEN.split(_ASIDE.sub(" ", text)))
    return (name.removeprefix("or ") for name in names if bare(name) and not _NO_NAME.fullmatch(name))
