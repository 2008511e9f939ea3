"""Split text into words, in a form that ignores case, accents, plurals and how a number is written."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from text_to_num import text2num

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese: each character is a word
_LETTER = rf"(?:[^\W\d_{UNSPACED}]|[\u0300-\u036f])"
_TOKEN = re.compile(
    rf"(?:(?<!\S)[-−])?\d+(?:[.,/]\d+)*|[{UNSPACED}]|{_LETTER}+(?:['’`]{_LETTER}+)*|[.,;!?\n&%+×#。，、？！👍]"
)
_SYMBOLS = {"&": "and", "+": "and", "%": "percent", "×": "x", "#": "number", "。": ".", "、": ",", "👍": "yes"}
_BARRED = str.maketrans(
    {"æ": "ae", "œ": "oe"} | dict(zip("đðħıłø", "ddhilo", strict=True))
)  # Unicode leaves these whole
_UNSTORABLE = re.compile("[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f\\ud800-\\udfff]")
NOTATION = re.compile(r"[\[\]|,]|[^\s\[\]|,]+")  # of a listing, for `expand`
_PLURAL = re.compile(r"(?<=..[^s])s$")
_SILENT_E = re.compile(r"(?:(?<=.o)|(?<=[cs]h)|(?<=ss)|(?<=x))e$")
_FINAL_I = re.compile(r"(?<=..)ie?$")


class Word(NamedTuple):
    text: str  # folded, as typed
    key: str  # singular, and numbers in digits
    start: int
    end: int


def storable(text: str) -> str:
    """Without the control characters and broken Unicode that a database or a terminal would choke on."""
    return _UNSTORABLE.sub("", text)


def fold(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text.casefold()).translate(_BARRED)
    return "".join(letter for letter in decomposed if not "\u0300" <= letter <= "\u036f" and letter not in "'’`")


@lru_cache(maxsize=50_000)
def _forms(token: str) -> tuple[str, str]:
    text = _SYMBOLS.get(token) or fold(token).replace("−", "-")
    if len(text) > 2 and text.isalpha() and not text.endswith("s"):  # "ones" is no number
        try:
            return text, str(text2num(text, "en"))
        except ValueError:
            pass
    return text, "and" if text == "n" else _FINAL_I.sub("y", _SILENT_E.sub("", _PLURAL.sub("", text)))


def split(text: str) -> list[Word]:
    """Words and the punctuation that ends a clause."""
    return [Word(*_forms(found[0]), *found.span()) for found in _TOKEN.finditer(text)]


def is_punctuation(word: Word) -> bool:
    return word.text in ".,;!?\n"


def is_unspaced(text: str) -> bool:
    return re.match(f"[{UNSPACED}]", text) is not None


def bare(text: str) -> list[Word]:
    return [word for word in split(text) if not is_punctuation(word)]


def keys(text: str) -> tuple[str, ...]:
    return tuple(word.key for word in bare(text))


def parts(text: str) -> list[str]:
    """The entries of a list as people type one."""
    return [part.strip() for part in re.split(r"[,;|\n]", text) if part.strip()]


def listed(parts: Iterable[str], last: str = "and", most: int = 12) -> str:
    """ "a, b and c", cut short where it would be too long to read."""
    names = list(parts)
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def expand(listing: str) -> list[tuple[str, ...]]:
    """ "[a|b|] c, d" is "a c", "b c", "c" and "d"."""
    return [pattern for pattern in _alternatives(iter(NOTATION.findall(listing))) if pattern]


def _alternatives(tokens: Iterator[str]) -> list[tuple[str, ...]]:
    done: list[tuple[str, ...]] = []
    growing: list[tuple[str, ...]] = [()]
    for token in tokens:
        if token == "]":
            break
        if token in "|,":
            done, growing = done + growing, [()]
        else:
            endings = _alternatives(tokens) if token == "[" else [(token,)]
            growing = [start + ending for start in growing for ending in endings]
    return done + growing
