"""Load the English of names from english.toml."""

import tomllib
from pathlib import Path

from orderbot.ordering.words import keys

ENGLISH = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def key_set(listing: str) -> frozenset[str]:
    return frozenset(keys(listing))


def any_of(listing: str) -> str:
    """A regular expression for one of the words, as written."""
    return f"(?:{'|'.join(listing.split())})"
