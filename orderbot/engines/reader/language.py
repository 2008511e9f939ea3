"""Load the reader's English, and turn its patterns into trees of steps. `english/grammar.toml` has the notation."""

import json
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from orderbot.engines.reader import commands
from orderbot.ordering.matching.spelling import english as dictionary
from orderbot.ordering.matching.spelling import is_everyday, is_very_common
from orderbot.ordering.once import once
from orderbot.ordering.words import NOTATION, expand, keys

_STEP = re.compile(r"<(?P<symbol>\??\w+)>|\{(?P<slot>\w+)(?::(?P<kind>\w+))?\}")
_DRAWN_OUT = re.compile(r"(.)\1{2,}|(?<=(.))\2$")
_PARTS_OF_CLAUSES = ("Wish", "Line")

Pattern = tuple[str, ...]


@dataclass(eq=False)
class Rule:
    name: str
    makes: Callable[..., Any] | None = None  # a phrase makes nothing, and stands for its `value` or else its words
    value: object = None
    sets: Mapping[str, Any] = field(default_factory=dict)
    cost: float = 0
    firm: bool = False
    when: list[str] = field(default_factory=list)  # situations, of which one must hold
    examples: list[str] = field(default_factory=list)


@dataclass(eq=False)
class Node:
    words: dict[str, "Node"] = field(default_factory=dict)
    steps: dict[tuple[str, str], "Node"] = field(default_factory=dict)  # by symbol and slot
    rules: list[Rule] = field(default_factory=list)  # that end here
    _by_words: dict[frozenset[str], list[tuple[str, str, "Node"]]] = field(default_factory=dict)

    def steps_from(self, words: frozenset[str]) -> list[tuple[str, str, "Node"]]:
        """Those that could begin with one of the words."""
        if (steps := self._by_words.get(words)) is None:
            first = {symbol: english().first_words(symbol.lstrip("?")) for symbol, _ in self.steps}
            steps = [
                (*key, child)
                for key, child in self.steps.items()
                if words & (first[key[0]] or words) or not first[key[0]]
            ]
            self._by_words |= {words: steps} if len(words) < 2 else {}
        return steps

    def add(self, pattern: Pattern, rule: Rule) -> None:
        node = self
        for text in pattern:
            if step := _STEP.fullmatch(text):
                key = (step["symbol"] or step["kind"] or step["slot"], step["slot"] or "")
                node = node.steps.get(key) or node.steps.setdefault(key, Node())
            else:
                node = node.words.get(text) or node.words.setdefault(text, Node())
        node.rules.append(rule)


def load(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).with_name("english") / f"{name}.toml").read_text(encoding="utf-8"))


class Language:
    def __init__(self) -> None:
        book = load("phrases")
        self.spellings = {
            short: full for full, listing in book.pop("spellings").items() for (short,) in expand(listing)
        }
        self.shapes = {name: re.compile(shape, re.I | re.X) for name, shape in book.pop("shapes").items()}
        self.nouns = set(book.pop("nouns").split())
        self.unsaid_units = book.pop("unsaid_units").split()
        self.commands = {"clause", *map(str.lower, _PARTS_OF_CLAUSES)}  # the symbols that rules make
        self.trees: dict[str, Node] = {}
        self.rules: list[Rule] = []
        self.plain_words: set[str] = set()  # which name no food, person or place
        self._first: dict[str, frozenset[str] | None] = {}
        self._learn_phrases(book.pop("names"))
        self.words = set(self.plain_words)
        self.plain_words.clear()
        self._learn_phrases(book)
        for kind, rules in load("grammar").items():
            for name, entry in rules.items():
                listing = ", ".join(entry.pop("say"))
                self.rules.append(Rule(name, getattr(commands, kind), **entry))
                self._learn(kind.lower() if kind in _PARTS_OF_CLAUSES else "clause", listing, self.rules[-1])
        self.words |= self.plain_words
        self.mended = lru_cache(maxsize=20_000)(self._mended)
        self._spelt = sorted((word for word in self.plain_words if len(word) > 2), key=lambda word: -dictionary()[word])
        self.nouns |= {key for word in self.plain_words if not is_very_common(word) for key in keys(word)}

    def _learn_phrases(self, book: Mapping[str, str | Mapping[str, str]]) -> None:
        for symbol, entry in book.items():
            for value, listing in {"": entry}.items() if isinstance(entry, str) else entry.items():
                self._learn(symbol, listing, Rule(symbol, value=json.loads(value) if value[-1:].isdigit() else value))

    def _learn(self, symbol: str, listing: str, rule: Rule) -> None:
        tree = self.trees.setdefault(symbol, Node())
        dearer = cache(lambda extra: replace(rule, cost=rule.cost + extra))
        for pattern in expand(listing):
            steps = tuple(text for text in pattern if text[0] != "+")
            tree.add(
                steps, dearer(sum(float(text) for text in pattern if text[0] == "+")) if steps != pattern else rule
            )
        self.plain_words.update(filter(str.isalnum, NOTATION.findall(listing)))

    def _mended(self, text: str) -> list[str]:
        """What "wiht" or "pleeease" may be. An everyday word is no slip for another."""
        if len(text) < 3 or not text.isalpha() or is_everyday(text) or text in self.plain_words:
            return []
        if (undrawn := _DRAWN_OUT.sub(r"\1", text)) in self.plain_words:
            return [undrawn]
        near = process.extract(undrawn, self._spelt, scorer=OSA.distance, score_cutoff=1, limit=3)
        return [word for word, _, _ in near if len(word) > 3 or set(word) == set(text)]  # few letters tell little

    def first_words(self, symbol: str) -> frozenset[str] | None:
        """What the symbol can begin with, or None for one that begins with a span, such as a dish."""
        if symbol not in self._first:
            tree = self.trees.get(symbol)
            inner = [self.first_words(each.lstrip("?")) for each, _ in tree.steps] if tree else [None]
            is_known = tree and None not in inner
            self._first[symbol] = frozenset(tree.words).union(*filter(None, inner)) if tree and is_known else None
        return self._first[symbol]


@once
def english() -> Language:
    return Language()
