"""Step 2: lay the grammar's patterns over the spans. All that matches is kept, and nothing is matched twice."""

from collections.abc import Hashable, Set
from typing import Any

from orderbot.engines.reader import kinds
from orderbot.engines.reader.dishes import Dishes
from orderbot.engines.reader.language import Node, Rule
from orderbot.engines.reader.names import Names
from orderbot.engines.reader.spans import Span, Spans, TooTangledError

_MOST_STEPS, _DEEPEST = 24_000, 40
_HEAD_START = 60  # words
_FILLER = 0.05


class Chart:
    def __init__(self, spans: Spans, situation: Set[str]) -> None:
        """The situation says what was just asked for, and what is known: some rules hold only then."""
        self.spans, self._situation, self._language = spans, situation, spans.language
        self.names = Names(spans, self.match, self.spend)
        self._dishes = Dishes(spans, self.names, self.match, self.spend)
        self._matched: list[dict[str, list[Span]]] = [{} for _ in spans.forms]
        self._steps = self._reached = self._depth = 0

    def spend(self, steps: int, reached: int = 0) -> None:
        """A long message that is spending its steps too fast is given up early."""
        self._steps, self._reached = self._steps + steps, max(self._reached, reached)
        if self._steps > _MOST_STEPS * min((self._reached + _HEAD_START) / len(self.spans.forms), 1):
            raise TooTangledError

    def match(self, symbol: str, at: int) -> list[Span]:
        """Every way in which the symbol can begin at this word."""
        if (found := self._matched[at].get(symbol)) is None:
            found = self._matched[at][symbol] = self._find(symbol, at)
        return found

    def _find(self, symbol: str, at: int) -> list[Span]:
        if tree := self._language.trees.get(symbol):
            first = self._language.first_words(symbol)
            return [] if first and first.isdisjoint(self.spans.forms[at]) else self._patterns(symbol, tree, at)
        match symbol:
            case "dish" | "named" | "wishes":
                return self._dishes.find(symbol, at)
            case "deal":
                return list(self._dishes.deals(at))
            case "option":
                return list(self.names.options(at))
            case "strange":
                return list(self.names.strange(at))
        if symbol[0] == "?":
            return [Span(at)] if self.match(symbol[1:], at) else []
        return kinds.find(self.spans, symbol, at)

    def _patterns(self, symbol: str, tree: Node, start: int) -> list[Span]:
        """A rule may have "please" or "um" between its steps, and a phrase may not."""
        if self._depth > _DEEPEST:
            return []
        self._depth += 1
        found: dict[Hashable, Span] = {}
        paths: list[tuple[Node, int, float, dict[str, Any]]] = [(tree, start, 0, {})]
        for node, at, cost, slots in paths:  # which grows
            for rule in node.rules:
                self._complete(rule, Span(at, cost + rule.cost, slots, rule), start, found)
            places = [(at, cost)]
            if at > start and symbol in self._language.commands and (node.words or node.steps):
                places += [(gap.end, cost + gap.cost + _FILLER) for gap in self.match("filler", at)]
            for here, so_far in places:
                forms = self.spans.forms[here]
                for form in node.words.keys() & forms if node.words else ():
                    paths.append((node.words[form], here + 1, so_far + forms[form], slots))
                for inner, slot, child in node.steps_from(self.spans.known[here]) if node.steps else ():
                    for end, price, value, _ in self.match(inner, here):
                        paths.append((child, end, so_far + price, {**slots, slot: value} if slot else slots))
        self._depth -= 1
        self.spend(len(paths) + 1)
        return list(found.values())

    def _complete(self, rule: Rule, matched: Span, start: int, found: dict[Hashable, Span]) -> None:
        end, cost, slots, _ = matched
        if rule.when and self._situation.isdisjoint(rule.when):
            return
        foods = [id(value) for value in slots.values() if not isinstance(value, str | float | int)]
        key = (end, rule.name, rule.value, *foods)  # two dishes for the same words are rivals, and both are kept
        if key in found and found[key].cost <= cost:
            return
        if rule.makes:
            said = {slot: self.spans.text(start, end) for slot, value in rule.sets.items() if value == "..."}
            value = rule.makes(**{**rule.sets, **said, **slots})
        else:
            value = slots["value"] if "value" in slots else rule.value or self.spans.text(start, end)
        found[key] = Span(end, cost, value, rule)
