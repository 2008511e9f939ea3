"""Load the reader's English from vocabulary.toml."""

import re
import tomllib
from collections.abc import Iterator
from itertools import pairwise, product
from pathlib import Path

Phrase = tuple[str, ...]
_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def expand(listing: str) -> Iterator[Phrase]:
    for pattern in listing.split(","):
        slots = (slot.split("|") for slot in re.split(r"[\[\]]", pattern))
        yield from filter(None, (tuple(" ".join(words).split()) for words in product(*slots)))


def _valued(role: str, table: str) -> dict[Phrase, tuple[str, float]]:
    return {phrase: (role, value) for listing, value in _DATA[table].items() for phrase in expand(listing)}


# A phrase's role, and its value if it has one. Where a phrase is listed twice, its first role stands.
ROLES: dict[Phrase, tuple[str, float]] = {
    **{
        phrase: (role, 0)
        for role, listing in reversed(_DATA.items())
        if isinstance(listing, str)
        for phrase in expand(listing)
    },
    **_valued("number", "numbers"),
    **_valued("ordinal", "ordinals"),
}
BEGINNINGS = {phrase[:length] for phrase in ROLES for length in range(1, len(phrase) + 1)}
PLAIN_WORDS = {phrase[0] for phrase in ROLES if len(phrase) == 1}
MULTIPLES: dict[float, str] = {value: word for word, value in _DATA["multiples"].items()}
SOUNDALIKES: dict[str, str] = _DATA["soundalikes"]
ABBREVIATIONS: dict[str, str] = _DATA["abbreviations"]
CLASSES = {name: {" ".join(phrase) for phrase in expand(listing)} for name, listing in _DATA["classes"].items()}
PAIRS = {pair for phrase in ROLES for pair in pairwise(phrase)}
NOTE_CUES = list(expand(_DATA["address"]["notes"]))
ADDRESS_CUES = set(expand(_DATA["address"]["cues"]))
STREETS, WEAK_STREETS, ADDRESS_UNITS = (
    {word for (word,) in expand(_DATA["address"][part])} for part in ("streets", "weak_streets", "units")
)
ADDRESS_WORDS = STREETS | ADDRESS_UNITS | {"address"}


def role_of(*words: str) -> str:
    return ROLES.get(words, ("", 0))[0]
