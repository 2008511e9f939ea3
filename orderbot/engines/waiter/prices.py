"""Check each amount of money in a model's words against what code derives for the dishes named beside it."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from orderbot.engines.waiter import claims
from orderbot.engines.waiter.amounts import Amount, amounts_in
from orderbot.engines.waiter.mentions import Mention, mentions, number_in, without_names
from orderbot.ordering.bill import Bill
from orderbot.ordering.cart import Choice
from orderbot.ordering.dishes import Dish
from orderbot.ordering.menu import Menu
from orderbot.ordering.money import to_major
from orderbot.ordering.pricing import quote_with
from orderbot.ordering.rules import Rules
from orderbot.ordering.words import bare, keys

_APART = re.compile(r"\b(or|o|ou|oder|than|but|while)\b|或|[;:]", re.IGNORECASE)
_END_OF_TAIL = re.compile(r"[,;:()，；$€£]|\d+[.,]\d|\b(?:or|and|y|o|et|ou|und|oder)\b|[和或]")
_LONGEST_LINK = 4  # words between two dishes that are priced together, or between an amount and what it is for


class Prices:
    """Goes through a reply's sentences in order, since "it" and "in all" mean the dishes before them."""

    def __init__(self, menu: Menu, rules: Rules, message: str, quoted: Sequence[Bill]) -> None:
        self._menu, self._rules, self._quoted = menu, rules, quoted
        named = mentions(menu, message)
        self._said = {amount.value for amount in amounts_in(without_names(message, named), rules)}
        self._subject = named[0] if len(named) == 1 else None
        self._costs: dict[str, int] = {}  # of each dish that the reply has named, with its count
        true = self._major(self._each(self._subject, without_names(message, named)) if self._subject else set())
        self.were_supposed = not self._said <= true  # by the customer, so that a bare "yes" would be a false price

    def are_true(self, sentence: str) -> bool:
        named = mentions(self._menu, sentence)
        blanked, start, verdicts = without_names(sentence, named), 0, []
        for amount in amounts_in(blanked, self._rules):
            before = [each for each in named if start <= each.start < amount.start]
            end = amount.end + len(_tail(blanked[amount.end :], with_a_dish=not before))
            after, words = [each for each in named if amount.end <= each.start < end][:1], blanked[start:end]
            words = words.replace(blanked[amount.start : amount.end], " ")
            self._note(before or after, words)
            group = _priced_together(before, sentence) or after
            is_announced = bool(named) and not (group or self._costs) and blanked[amount.end :].lstrip()[:1] in ":,，："
            verdicts.append(self._is_true(amount, group, words) or (is_announced and self._is_true(amount, named, "")))
            start = end
        self._note([each for each in named if each.start >= start], blanked[start:])
        return all(verdicts)

    def _is_true(self, amount: Amount, group: Sequence[Mention], words: str) -> bool:
        if amount.value is not None and amount.value in self._said and claims.has("ceiling", words):
            cost = sum(self._costs[each.dishes[0].name] for each in group) if group else sum(self._costs.values())
            return to_major(cost, self._rules.currency) <= amount.value
        return amount.value in self._major({*(self._of(group, words) if group else self._of_earlier(words))})

    def _of(self, group: Sequence[Mention], words: str) -> Iterator[int]:
        prices = [self._each(each, words) for each in group]
        if claims.has("each", words):
            yield from set.intersection(*prices)
        elif all(prices):
            yield sum(min(price) * each.quantity for price, each in zip(prices, group, strict=True))
        if claims.has("surcharge", words):
            yield from self._of_options(words)
        counts = {each.dishes[0].name: each.quantity for each in group}
        for bill in self._quoted:
            yield from [bill.total] if {line.dish: line.quantity for line in bill.lines} == counts else ()

    def _of_earlier(self, words: str) -> Iterator[int]:
        """More of the dish in hand, an option by itself, or the sum or the difference of those that were named."""
        counts = {count for word in bare(words) if (count := number_in(word))} or {1}
        if self._subject and not (len(self._costs) > 1 and claims.has("total", words)):
            yield from (price * count for price in self._each(self._subject, words) for count in counts)
        if len(self._costs) > 1 or (self._subject and self._subject.quantity > 1):
            yield sum(self._costs.values())
        if claims.has("difference", words):
            yield from (abs(one - other) for one, other in combinations(self._costs.values(), 2))
        yield from self._of_options(words)
        for bill in self._quoted:
            is_its_own = self._costs.keys() in (set(), {line.dish for line in bill.lines})
            yield from (bill.total, bill.subtotal) if is_its_own else ()

    def _of_options(self, words: str) -> set[int]:
        named = (option for option in self._menu.options.values() if _holds(words, option.name))
        return {price for option in named for price in (option.price, *option.prices.values()) if price}

    def _note(self, named: Sequence[Mention], words: str) -> None:
        for each in named:
            self._costs[each.dishes[0].name] = self._price(each.dishes[0], words)[0] * each.quantity
            self._subject = each

    def _each(self, mention: Mention, words: str) -> set[int]:
        """What one costs, if that is clear. It is not for part of a name, or for a size in other words."""
        prices = {self._price(dish, words) for dish in mention.dishes}
        return {price for price, is_clear in prices if is_clear and len(prices) == 1}

    def _price(self, dish: Dish, words: str) -> tuple[int, bool]:
        named = (key for key in self._menu.options_of(dish) if _holds(words, key.name))
        chosen = {key.name: Choice(group=key.group, name=key.name) for key in named}
        amount, is_from = quote_with(self._menu, dish, list(chosen.values()))
        return amount, not (is_from and claims.has("size", words))

    def _major(self, prices: set[int]) -> set[object]:
        return {to_major(price, self._rules.currency) for price in prices}


def _tail(text: str, *, with_a_dish: bool) -> str:
    """The "each" or "for the Lo Mein" that follows an amount."""
    tail = _END_OF_TAIL.split(text if with_a_dish else text.partition("_")[0])[0]
    return tail if len(bare(tail)) <= _LONGEST_LINK else tail[: bare(tail)[0].end]


def _priced_together(named: Sequence[Mention], sentence: str) -> list[Mention]:
    """The last dish, with those that "and" or a comma joins to it."""
    group = list(named[-1:])
    for each in reversed(named[:-1]):
        between = sentence[each.end : group[0].start]
        if len(bare(between)) > _LONGEST_LINK or _APART.search(between):
            break
        group.insert(0, each)
    return group


def _holds(words: str, name: str) -> bool:
    return f" {' '.join(keys(name))} " in f" {' '.join(keys(words))} "
