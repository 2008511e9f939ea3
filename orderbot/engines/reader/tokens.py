"""Stage 2: cut the words into tokens, each a mention of the menu, a phrase of the vocabulary, a number or unknown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property
from math import inf
from typing import Any

from text_to_num import text2num

from orderbot.engines.reader.typos import spell_all
from orderbot.engines.reader.vocabulary import BEGINNINGS, CLASSES, ROLES
from orderbot.ordering.cart import Amount
from orderbot.ordering.dishes import OptionId
from orderbot.ordering.matching.runs import Hit, Names
from orderbot.ordering.matching.spelling import Spelling
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import Word, is_punctuation

# The cheapest cut wins, so one long name beats two short ones, and a whole name beats part of one.
_WHOLE, _PHRASE, _PART, _UNKNOWN, _SCRAMBLED, _ACROSS_COMMA = 1.0, 1.05, 1.2, 1.6, 2.1, 1.1
_FARTHEST = 10
_YIELDS_TO_MENU = ("multiple", "diet")


@dataclass(eq=False)
class Token:
    role: str  # from the vocabulary, or menu, unknown, number, comma, stop; later stages turn menu into dish or option
    start: int
    end: int
    text: str
    words: Sequence[Spelling] = ()
    value: float = 0
    dishes: Hit[str] | None = None
    options: Hit[OptionId] | None = None
    sections: Hit[str] | None = None
    groups: Hit[str] | None = None
    english: str = ""  # the role that a mention's words also have
    amount: Amount = "regular"
    marks: set[str] = field(default_factory=set)

    @cached_property
    def said(self) -> str:
        return " ".join(word.text for word in self.words)

    def is_a(self, word_class: str) -> bool:
        return self.said in CLASSES[word_class]

    @property
    def is_whole_dish(self) -> bool:
        return bool(self.dishes and self.dishes.whole)

    @property
    def option_groups(self) -> set[str]:
        return {key.group for key in self.options.whole or self.options.part} if self.options else set()

    @property
    def is_section(self) -> bool:
        return bool(self.sections and self.sections.whole)

    @property
    def is_whole_option(self) -> bool:
        return bool(self.options and self.options.whole)


def joined(message: str, first: Token, last: Token, role: str = "unknown") -> Token:
    return Token(
        role, first.start, last.end, message[first.start : last.end], [*first.words, *last.words], amount=first.amount
    )


@cache
def roles(names: str) -> frozenset[str]:
    return frozenset(names.split())


def before(tokens: Sequence[Token], at: int, skip: str = "") -> Token:
    """The nearest earlier token whose role is not skipped. Past either end lies a stop."""
    return _nearest(tokens, range(at - 1, max(at - _FARTHEST, -1), -1), skip)


def after(tokens: Sequence[Token], at: int, skip: str = "") -> Token:
    return _nearest(tokens, range(at + 1, min(at + _FARTHEST, len(tokens))), skip)


def _nearest(tokens: Sequence[Token], places: range, skip: str) -> Token:
    skipped = roles(skip)
    for at in places:
        if tokens[at].role not in skipped:
            return tokens[at]
    return Token("stop", 0, 0, "")


def tokenise(menu: Menu, message: str, words: Sequence[Word]) -> list[Token]:
    bare, gaps = [], [""]  # gaps[i] is the punctuation before bare[i]
    for word in words:
        if is_punctuation(word):
            gaps[-1] += word.text
        else:
            bare.append(word)
            gaps.append("")
    spelled = spell_all(menu, bare)
    best: list[tuple[float, int, Token | None]] = [(0, 0, None)] + [(inf, 0, None)] * len(bare)
    for start in range(len(bare)):
        for end, cost, token in _candidates(menu, spelled, gaps, start):
            if cost < inf and best[start][0] + cost < best[end][0] + 1e-9:  # in a tie, the longer piece comes first
                best[end] = (best[start][0] + cost, start, token)
    tokens: list[Token] = []
    end = len(bare)
    while (chosen := best[end][2]) is not None:
        start = best[end][1]
        chosen.start, chosen.end, chosen.words = bare[start].start, bare[end - 1].end, spelled[start:end]
        chosen.text = message[chosen.start : chosen.end]
        if gaps[end]:
            tokens.append(Token("comma" if "," in gaps[end] else "stop", chosen.end, chosen.end, gaps[end]))
        tokens.append(chosen)
        end = start
    return _merge_unknown(message, tokens[::-1])


def _candidates(
    menu: Menu, words: Sequence[Spelling], gaps: Sequence[str], start: int
) -> Iterator[tuple[int, float, Token]]:
    yield start + 1, _UNKNOWN, Token("unknown", 0, 0, "")
    phrases = dict(_phrases(words, gaps, start))
    for end, (role, value) in phrases.items():
        if role == "filler" and end == start + 2 and words[start + 1].text == "of" and _is_sold(menu, words, start):
            continue  # "a cup of", where the menu has cups
        yield end, _PHRASE, Token(role, 0, 0, "", value=value)
    mentions: dict[int, Token] = {}
    indexes: dict[str, Names[Any]] = {
        "dishes": menu.dish_names,
        "options": menu.option_names,
        "sections": menu.category_names,
        "groups": menu.group_names,
    }
    for kind, index in indexes.items():
        for hit in index.hits(words, start):
            setattr(mentions.setdefault(hit.end, Token("menu", 0, 0, "")), kind, hit)
    for end, token in mentions.items():
        token.english, token.value = phrases.get(end, ("", 0))
        if not token.options and _is_a_list_of_options(menu, words, start, end, token.is_whole_dish):
            continue
        yield end, _cost(menu, token, words[start:end]) + _ACROSS_COMMA * any(gaps[start + 1 : end]), token


def _cost(menu: Menu, token: Token, words: Sequence[Spelling]) -> float:
    hits = [hit for hit in (token.dishes, token.options, token.sections, token.groups) if hit]
    if token.is_whole_dish or token.is_whole_option:
        return _WHOLE - len(words) / 1000  # a tie goes to the longer name
    if any(hit.whole for hit in hits):
        return _WHOLE if token.english in ("", "filler", "choices", "diet") else inf
    if token.english in _YIELDS_TO_MENU:
        return _WHOLE if token.options else inf
    if all(word.key.isdigit() or word.text == "extra" for word in words):
        return inf  # an amount, whatever name holds it
    if words[0].plain and words[-1].plain and len(words) > 1 and not token.options:
        return inf
    if not any(hit.in_order for hit in hits):
        return _SCRAMBLED
    if words[0].key.isdigit() and (dish := menu.dish_names.spanning(words[1:])) and dish.whole:
        return _SCRAMBLED  # a counted dish, and not a part of some longer name
    if len(words) > 1 and not token.options and all(_is_option(menu, word) for word in words):
        return _SCRAMBLED  # a list of options that a dish's name happens to hold
    return _PART


def _is_a_list_of_options(menu: Menu, words: Sequence[Spelling], start: int, end: int, is_a_dish: bool) -> bool:
    """In "with X, Y and Z", "Y and Z" are options, though a dish may have that name."""
    name = [word for word in words[start:end] if word.key != "and"]
    if len(name) in (1, end - start) or not all(_is_option(menu, word) for word in name):
        return False
    lead = (word.text for word in reversed(words[:start]) if word.plain or word.key.isdigit())
    return not is_a_dish or next(lead, "") == "with"


def _is_sold(menu: Menu, words: Sequence[Spelling], at: int) -> bool:
    """Whether a container is an option, or is the dish itself."""
    is_a_dish, holds_a_dish = (any(hit.whole for hit in menu.dish_names.hits(words, n)) for n in (at, at + 2))
    return _is_option(menu, words[at]) or (is_a_dish and not holds_a_dish)


def _is_option(menu: Menu, word: Spelling) -> bool:
    hit = menu.option_names.spanning([word])
    return bool(hit and hit.whole)


def _phrases(words: Sequence[Spelling], gaps: Sequence[str], start: int) -> Iterator[tuple[int, tuple[str, float]]]:
    phrase: tuple[str, ...] = ()
    for end in range(start + 1, len(words) + 1):
        phrase += (words[end - 1].text,)
        if phrase in ROLES:
            yield end, ROLES[phrase]
        if phrase not in BEGINNINGS or gaps[end]:
            break
    yield from ((end, ("number", value)) for end, value in _numbers(words, gaps, start))


def _numbers(words: Sequence[Spelling], gaps: Sequence[str], start: int) -> Iterator[tuple[int, float]]:
    first = words[start]
    if not first.key.lstrip("-")[:1].isdigit():
        return
    value = _value(first.key)
    yield start + 1, value
    for end in range(start + 2, min(start + 6, len(words)) + 1):
        said = " ".join(word.text for word in words[start:end])
        if gaps[end - 1]:
            return
        if end == start + 2 and words[start + 1].text == "dozen":
            yield end, value * 12
        elif said.endswith(" and a half") and end == start + 4:
            yield end, value + 0.5
        elif first.text.isalpha() and words[end - 1].key.isdigit():
            try:
                yield end, text2num(said, "en")
            except ValueError:
                return


def _value(digits: str) -> float:
    whole, *groups = digits.split(",")
    try:
        return float(
            Fraction("".join([whole, *groups]) if all(len(g) == 3 for g in groups) else digits.replace(",", "."))
        )
    except (ValueError, ArithmeticError):
        return 0


def _merge_unknown(message: str, tokens: list[Token]) -> list[Token]:
    """Unknown words in a row are one token. So is a number with a unit, which counts no dish."""
    merged: list[Token] = []
    for token in tokens:
        last = before(merged, len(merged)).role
        if token.role == "unit" and last in ("number", "a"):
            while before(merged, len(merged)).role in ("number", "a"):  # 7:30 pm
                token = joined(message, merged.pop(), token, "measure")
        elif token.role == "unit" and token.said.startswith("topping"):
            token.role = "filler"
        elif token.role == last == "unknown":
            token = joined(message, merged.pop(), token)
        merged.append(token)
    return merged
