"""Check each amount of money in a model's words against what code derives for the dishes named beside it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from orderbot.engines.waiter import claims
from orderbot.engines.waiter.mentions import Mention, mentions, number_in, without_names
from orderbot.ordering.bill import Bill
from orderbot.ordering.cart import Choice
from orderbot.ordering.dishes import Dish
from orderbot.ordering.menu import Menu
from orderbot.ordering.money import to_major
from orderbot.ordering.pricing import quote_with
from orderbot.ordering.rules import Rules
from orderbot.ordering.words import bare, fold, keys

_SIGNS = "$€£¥￥₹"
_NUMBER = re.compile(rf"(?P<sign>[{_SIGNS}] ?)?(?P<digits>\d+(?:[.,]\d+)*)(?P<after> ?[{_SIGNS}])?")
_OR = re.compile(r"\b(or|o|ou|oder|than|but|while)\b|或|[;:]", re.IGNORECASE)
_LONGEST_LINK = 4  # words between two dishes that are priced together


class Amount(NamedTuple):
    start: int
    end: int
    value: Decimal | None  # None if it is spelt out, or in another currency


def amounts_in(text: str, rules: Rules) -> list[Amount]:
    """Every number that is not plainly a count. Dishes' names must be blanked."""
    found = []
    for number in _NUMBER.finditer(text):
        before, after = text[: number.start()], text[number.end() :]
        sign = (number["sign"] or number["after"] or "").strip()
        is_money = sign or not number["digits"].isdecimal() or _has_unit(after)
        if is_money or not _is_a_count(before, after):
            value = Decimal(re.sub(r"[.,](?=\d{3})|[.,](?=.*[.,])", "", number["digits"]).replace(",", "."))
            found.append(Amount(*number.span(), value if sign in rules.show(0) else None))
    return sorted([*found, *_spelt_out(text)], key=lambda amount: amount.start)


def _has_unit(after: str) -> bool:
    found = claims.pattern("currency").search(fold(f"0{after[:8]}"))
    return bool(found and found.start() <= 2)


def _is_a_count(before: str, after: str) -> bool:
    is_before_a_dish = re.match(r"\s*(\w+ )?_", after) and not claims.ends_with("cost", before)
    is_numbering = not before.strip() and after.startswith((".", ")"))
    return bool(is_before_a_dish or is_numbering) or (
        claims.starts_with("after_count", after) or claims.ends_with("before_count", before)
    )


def _spelt_out(text: str) -> Iterator[Amount]:
    """ "Five dollars", "it costs five" and "a few bucks" are not worth reading: they are never let through."""
    folded = fold(text)
    for unit in claims.pattern("currency").finditer(folded):
        if not re.search(r"\d ?$", folded[: unit.start()]) and not re.match(r" ?\d", folded[unit.end() :]):
            yield Amount(*unit.span(), None)
    for word in bare(text):
        before, after = text[: word.start], text[word.end :]
        is_a_number = word.text.isalpha() and (number_in(word) or 0) > 1  # "un" and "one" are seldom numbers
        if (
            is_a_number
            and claims.ends_with("cost", before)
            and not (re.match(r"\s*\w", after) and _is_a_count("x", after))
        ):
            yield Amount(word.start, word.end, None)


@dataclass
class Prices:
    """Goes through a reply's sentences in order, since "it" and "in all" mean the dishes before them."""

    menu: Menu
    rules: Rules
    message: str
    quoted: Sequence[Bill]
    _so_far: dict[str, int] = field(default_factory=dict)  # what each dish that was named costs, with its count
    _last: set[int] = field(default_factory=set)

    def __post_init__(self) -> None:
        named = mentions(self.menu, self.message)
        self._own = {amount.value for amount in amounts_in(without_names(self.message, named), self.rules)}
        self._last = self._each(named[0], self.message) if len(named) == 1 else set()

    @property
    def were_supposed(self) -> bool:
        """Whether the customer named an amount, which a bare "yes" would bear out."""
        return any(value is None or not self._is_among(value, self._last) for value in self._own)

    def are_true(self, sentence: str) -> bool:
        named = mentions(self.menu, sentence)
        amounts = amounts_in(without_names(sentence, named), self.rules)
        edges = [0, *(amount.end for amount in amounts), len(sentence)]
        verdicts = [self._is_true(amount, sentence, named, edges[at]) for at, amount in enumerate(amounts)]
        self._note([each for each in named if each.start >= edges[-2]], sentence[edges[-2] :])
        return all(verdicts)

    def _is_true(self, amount: Amount, sentence: str, named: Sequence[Mention], start: int) -> bool:
        before = [each for each in named if start <= each.start < amount.start]
        tail = re.split(r"[,;(\d]|\b(?:or|and)\b", sentence[amount.end :])[0]
        after = [each for each in named if amount.end <= each.start < amount.end + len(tail)]
        words = f"{sentence[start : amount.start]} {tail}"
        self._note(before or after[:1], words)
        group = _priced_together(before, sentence) or after[:1]
        possible = self._of_group(group, words) if group else self._of_earlier(named, amount, words)
        if amount.value is None:
            return False
        if amount.value in self._own and claims.has("ceiling", words):
            cost = sum(self._least(each, words) for each in group) if group else sum(self._so_far.values())
            return to_major(cost, self.rules.currency) <= amount.value
        return self._is_among(amount.value, possible)

    def _of_group(self, group: Sequence[Mention], words: str) -> set[int]:
        if claims.has("each", words):
            return set.intersection(*(self._each(each, words) for each in group))
        if len(group) == 1:
            return {price * group[0].quantity for price in self._each(group[0], words)} | self._billed(group)
        return {sum(self._least(each, words) for each in group)} | self._billed(group)

    def _of_earlier(self, named: Sequence[Mention], amount: Amount, words: str) -> set[int]:
        """Another size of the dish just priced, an option by itself, or the sum of all that were named."""
        earlier = [each for each in named if each.start < amount.start][-1:]
        options = {option.price for option in self.menu.options.values() if _holds(words, option.name)}
        totals = {each for bill in self.quoted for each in (bill.total, bill.subtotal) if self._is_of(bill)}
        same = self._each(earlier[0], words) if earlier else self._last if len(self._so_far) < 2 else set()
        return same | (options - {0}) | totals | ({sum(self._so_far.values())} if self._so_far else set())

    def _billed(self, group: Sequence[Mention]) -> set[int]:
        counts = {each.dishes[0].name: each.quantity for each in group}
        bills = (bill for bill in self.quoted if {line.dish: line.quantity for line in bill.lines} == counts)
        return {amount for bill in bills for amount in (bill.total, bill.subtotal)}

    def _is_of(self, bill: Bill) -> bool:
        return self._so_far.keys() in (set(), {line.dish for line in bill.lines})

    def _note(self, named: Sequence[Mention], words: str) -> None:
        for each in named:
            self._so_far[each.dishes[0].name], self._last = self._least(each, words), self._each(each, words)

    def _least(self, mention: Mention, words: str) -> int:
        return self._price(mention.dishes[0], words) * mention.quantity

    def _each(self, mention: Mention, words: str) -> set[int]:
        """What one costs. Part of a name has a price only if all its dishes have the same."""
        prices = {self._price(dish, words) for dish in mention.dishes}
        return prices if len(prices) == 1 else set()

    def _price(self, dish: Dish, words: str) -> int:
        words = words.replace(dish.name, " ")
        named = (key for key in self.menu.options_of(dish) if _holds(words, key.name))
        chosen = {key.name: Choice(group=key.group, name=key.name) for key in named}
        return quote_with(self.menu, dish, list(chosen.values())).amount

    def _is_among(self, value: Decimal, prices: set[int]) -> bool:
        return any(to_major(price, self.rules.currency) == value for price in prices)


def _priced_together(named: Sequence[Mention], sentence: str) -> list[Mention]:
    """The last dish, with those that "and" or a comma joins to it."""
    group = list(named[-1:])
    for each in reversed(named[:-1]):
        between = sentence[each.end : group[0].start]
        if len(bare(between)) > _LONGEST_LINK or _OR.search(between):
            break
        group.insert(0, each)
    return group


def _holds(words: str, name: str) -> bool:
    return f" {' '.join(keys(name))} " in f" {' '.join(keys(words))} "
