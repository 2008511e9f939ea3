"""Step 2: lay the grammar's patterns over the spans. All that matches is kept, and nothing is matched twice."""

from collections.abc import Hashable, Set
from typing import Any

from orderbot.engines.reader.foods import Foods
from orderbot.engines.reader.language import Node, Rule
from orderbot.engines.reader.spans import Span, Spans

_MOST_STEPS = 30_000
_FOODS = ("dish", "named", "wishes", "strange", "option")
_FILLER = 0.05

Found = dict[Hashable, Span]


class TooTangledError(Exception):
    """The message can be read in more ways than can be weighed in time."""


class Chart:
    def __init__(self, spans: Spans, situation: Set[str]) -> None:
        """The situation says what was just asked for, and what is known: some rules hold only then."""
        self.spans, self._situation, self._language = spans, situation, spans.language
        self.foods = Foods(spans, self.match, self.spend)
        self._matched: dict[tuple[str, int], list[Span]] = {}
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise TooTangledError

    def match(self, symbol: str, at: int) -> list[Span]:
        if (found := self._matched.get((symbol, at))) is None:
            found = self._matched[symbol, at] = self._find(symbol, at)
        return found

    def _find(self, symbol: str, at: int) -> list[Span]:
        self.spend(1)
        if symbol.startswith("?"):
            return [Span(at)] if self.match(symbol[1:], at) else []
        if symbol in _FOODS:
            return self.foods.find(symbol, at)
        if (tree := self._language.trees.get(symbol)) is None:
            return self.spans.find(symbol, at)
        if (first := self._language.first_words(symbol)) and first.isdisjoint(self.spans.forms[at]):
            return []
        found: Found = {}
        self._walk(tree, at, Span(at, 0, {}), found, is_loose=symbol in ("clause", "line", "wish"))
        return list(found.values())

    def _walk(self, node: Node, start: int, so_far: Span, found: Found, *, is_loose: bool) -> None:
        """A rule may have "please" or "um" between its steps, and a phrase may not."""
        at, cost, slots, _ = so_far
        for rule in node.rules:
            self._complete(rule, start, so_far, found)
        gaps = self.match("filler", at) if is_loose and at > start and (node.words or node.steps) else ()
        for here, so_dear in ((at, cost), *((gap.end, cost + gap.cost + _FILLER) for gap in gaps)):
            for form, typo in self.spans.forms[here].items():
                if child := node.words.get(form):
                    self._walk(child, start, Span(here + 1, so_dear + typo, slots), found, is_loose=is_loose)
            steps = (step for form in self.spans.forms[here] or [""] for step in node.steps_from(form))
            for symbol, slot, child in dict.fromkeys(steps) if node.steps else ():
                for span in self.match(symbol, here):
                    filled = {**slots, slot: span.value} if slot else slots
                    self._walk(child, start, Span(span.end, so_dear + span.cost, filled), found, is_loose=is_loose)

    def _complete(self, rule: Rule, start: int, so_far: Span, found: Found) -> None:
        end, cost, slots, _ = so_far
        if rule.when and self._situation.isdisjoint(rule.when):
            return
        foods = (id(value) for value in slots.values() if not isinstance(value, str | float | int))
        key = (end, rule.name, rule.value, *foods)  # two dishes for the same words are rivals, and both are kept
        if key not in found or cost + rule.cost < found[key].cost:
            found[key] = Span(end, cost + rule.cost, self._value(rule, slots, start, end), rule)

    def _value(self, rule: Rule, slots: dict[str, Any], start: int, end: int) -> object:
        if rule.makes:
            said = {slot: self.spans.text(start, end) for slot, value in rule.sets.items() if value == "..."}
            return rule.makes(**{**rule.sets, **said, **slots})
        return slots.get("value", rule.value or self.spans.text(start, end))
