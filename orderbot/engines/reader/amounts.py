"""Stage 7: work out how far each "no", "extra" and "light" reaches."""

from collections.abc import Sequence

from orderbot.engines.reader.strangers import FOOD
from orderbot.engines.reader.tokens import Token, after, before, roles
from orderbot.engines.reader.vocabulary import MULTIPLES
from orderbot.ordering.cart import Amount
from orderbot.ordering.menu import Menu
from orderbot.ordering.spelling import Spelling

_AMOUNTS: dict[str, Amount] = dict.fromkeys(("extra", "multiple", "more"), "extra")
_AMOUNTS |= dict.fromkeys(("light", "less"), "light")
_NEGATIONS = roles("no not without remove cancel instead_of")
_REQUESTS = roles("verb want add talk")
_AFTER_NO = roles("the some with more")
_AFTER_OTHER_NEGATIONS = _AFTER_NO | _REQUESTS | roles("filler a also it for opener of_them number plain all ordinal")


def set_amounts(menu: Menu, tokens: Sequence[Token]) -> None:
    """ "Extra" and "light" reach one thing. A "no" reaches along a list of like things."""
    for at, token in enumerate(tokens):
        if token.role == "number":
            _count_option(menu, tokens, at)
        food = after(tokens, at, "filler the some extra more")
        if token.role in _AMOUNTS and food.role in ("option", "unknown"):
            food.amount, token.role = _AMOUNTS[token.role], "with"
        elif token.role == "free" and before(tokens, at).role in ("option", "unknown"):
            tokens[at - 1].amount, token.role = "none", "filler"
        elif token.said in ("hold on", "minus") and after(tokens, at, "the").role == "option":
            token.role = "without"
    for at, token in enumerate(tokens):
        if token.role == "off":
            _negate_behind(tokens, at)
        elif token.role in _NEGATIONS:
            _negate_ahead(tokens, at)


def _count_option(menu: Menu, tokens: Sequence[Token], at: int) -> None:
    """A number may count an option and not a dish. The menu may have its own word for that many."""
    count, option = tokens[at], after(tokens, at, "filler")
    if option.role != "option":
        return
    word = MULTIPLES.get(count.value, "")
    hit = menu.option_names.spanning([Spelling(word, word), *option.words]) if word else None
    is_measured = option is not tokens[at + 1] and after(tokens, at).said.endswith(" of")
    is_a_part = count.value == 1 and any(
        later.role == "other" or later.said == "one" for later in tokens[at + 1 : at + 9]
    )
    if hit and hit.whole:
        count.role, option.options = "filler", hit
    elif after(tokens, at, "filler option extra").role == "dish" or is_a_part:
        return
    elif is_measured or before(tokens, at).role in ("with", "add"):
        # The menu prices one portion or two. Any other count goes to the kitchen as a request.
        count.role = "filler" if count.value == 1 else "extra" if count.value == 2 and not is_measured else "measure"


def _negate(foods: Sequence[Token], negation: Token) -> None:
    for food in foods:
        food.marks |= {negation.role, food.amount}
        food.amount = "none"
    negation.role = "without"


def _negate_behind(tokens: Sequence[Token], at: int) -> None:
    """ "Take the X off"."""
    behind = before(tokens, at, "filler")
    tokens[at].role = "remove" if behind.role in FOOD or behind.role in ("it", "number") else "filler"
    if behind.role in FOOD:
        _negate([behind], tokens[at])


def _negate_ahead(tokens: Sequence[Token], at: int) -> None:
    negation = tokens[at]
    passed = _AFTER_NO if negation.role == "no" and before(tokens, at).said != "do" else _AFTER_OTHER_NEGATIONS
    first = next((ahead for ahead in range(at + 1, min(at + 7, len(tokens))) if tokens[ahead].role not in passed), at)
    if after(tokens, at).role == "it" and after(tokens, at + 1).role in ("a", "number") and negation.role == "remove":
        return  # "scratch that a Y"
    is_a_verb = negation.role == "not" and negation.said != "not" and after(tokens, at).role == "unknown"
    if tokens[first].role in FOOD and not is_a_verb:
        _negate(_reach(tokens, first, negation.role), negation)
        for between in tokens[at + 1 : first]:
            between.role = "filler" if between.role in _REQUESTS else between.role
    elif tokens[first].sections:
        negation.role = "filler"  # "no drinks" asks for nothing


def _reach(tokens: Sequence[Token], first: int, negation: str) -> list[Token]:
    head = tokens[first]
    reached, waiting, link = [head], [], ""
    passed = (
        ("the", "some", "number", "a") if negation in ("remove", "cancel") and head.role == "dish" else ("the", "some")
    )
    for at, token in enumerate(tokens[first + 1 : first + 40], first + 1):
        if token.role in ("and", "or", "comma"):
            link = token.role
        elif token.role in FOOD and token.amount == "regular":
            if head.role == "option" and token.role == "dish" and not link:
                # "Remove the large X" is about the dish. In "a no Y X", the option is left off.
                return (
                    [token]
                    if negation != "without" and before(tokens, first).role in ("the", "a", "number")
                    else reached
                )
            if head.role == "dish" and token.role != "dish":
                break
            waiting.append(token)
            is_list = len(waiting) == 1 or _is_one_list(tokens[first:at], negation)
            if link == "or" or (link == "and" and _alike(head, token) and is_list):
                reached, waiting = reached + waiting, []
            elif link == "and":
                break
            link = ""
        elif token.role not in passed:
            break
    return reached


def _is_one_list(tokens: Sequence[Token], negation: str) -> bool:
    """ "No A, B and C" is one list. With no commas, only "without" is taken to cover it all."""
    return len(tokens) <= 6 and (negation != "no" or any(token.role == "comma" for token in tokens))


def _alike(first: Token, second: Token) -> bool:
    if first.role == second.role == "option" and first.options and second.options:
        groups = [{key.group for key in (hit.whole or hit.part)} for hit in (first.options, second.options)]
        return bool(groups[0] & groups[1])
    return first.role == second.role or "dish" not in (first.role, second.role)
