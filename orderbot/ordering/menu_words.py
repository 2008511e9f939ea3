"""The English in `menu_words.toml`, as the keys of its words."""

import tomllib
from pathlib import Path

from orderbot.ordering.words import keys

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PIECES = _DATA["pieces"].split()
FEEDS, PRAISE, MAINS, MINOR, FILLER, WITHOUT, FREE = (
    frozenset(keys(_DATA[kind])) for kind in ("feeds", "praise", "mains", "minor", "filler", "without", "free")
)
