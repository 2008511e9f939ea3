"""Stage 5, for an order: decide what each mention is (a dish, an option or neither) and how much of it is wanted."""

from collections.abc import Sequence
from dataclasses import replace

from orderbot.engines.reader.tokens import Token, joined, role_at
from orderbot.engines.reader.vocabulary import MULTIPLES
from orderbot.ordering.cart import Amount
from orderbot.ordering.menu import Dish, Menu
from orderbot.ordering.names import Hit
from orderbot.ordering.spelling import Spelling

FOOD = ("dish", "option", "unknown")
COUNTS = ("number", "a", "another", "few")
_STARTS = ("stop", "comma", "and", "want", "verb", "add", "also", "only", "hello", "yes")
_NEGATES = ("no", "not", "without", "remove", "cancel", "instead_of")
_AMOUNTS: dict[str, Amount] = {
    "extra": "extra",
    "multiple": "extra",
    "more": "extra",
    "light": "light",
    "less": "light",
}
_TRANSPARENT = (
    "filler",
    "the",
    "some",
    "a",
    "verb",
    "want",
    "add",
    "talk",
    "also",
    "it",
    "for",
    "opener",
    "of_them",
    "number",
)


def candidates(menu: Menu, token: Token) -> list[Dish]:
    if token.dishes and (token.dishes.whole or not (token.sections and token.sections.whole)):
        return menu.in_order(menu.dish_names.best(token.dishes))
    return menu.find_dishes(token.text) if token.sections else []


def applies(menu: Menu, token: Token, dishes: Sequence[Dish]) -> bool:
    return any(menu.options_for(dish, token.options) for dish in dishes[:8])


def resolve(
    menu: Menu, message: str, tokens: list[Token], at_hand: Sequence[Dish], expected: Sequence[str]
) -> list[Token]:
    """`at_hand` are the dishes that a lone option could belong to; `expected` those that a question offered."""
    tokens = _rejoin_names(menu, tokens)
    _drop_generic_words(menu, tokens)
    for at, token in enumerate(tokens):
        if token.role == "menu":
            token.role = _kind(menu, tokens, at, at_hand, expected)
        if token.role == "dish":
            at_hand = candidates(menu, token)
    tokens = _merge_strange_names(menu, message, tokens)
    _count_options(menu, tokens)
    _set_amounts(menu, tokens)
    return tokens


def _rejoin_names(menu: Menu, tokens: list[Token]) -> list[Token]:
    """A name with one other word in the middle of it."""
    tokens = list(tokens)
    for at in range(len(tokens) - 3, -1, -1):
        if at + 2 < len(tokens):
            first, middle, last = tokens[at : at + 3]
            if (
                first.dishes
                and last.dishes
                and not first.is_whole_dish
                and middle.role in ("menu", "unknown")
                and not middle.is_whole_dish
            ):
                hit = menu.dish_names.spanning([*first.words, *last.words])
                if hit and hit.whole:
                    whole = Token(
                        "menu",
                        first.start,
                        last.end,
                        f"{first.text} {last.text}",
                        [*first.words, *last.words],
                        dishes=hit,
                    )
                    tokens[at : at + 3] = [middle, whole] if middle.options or not middle.dishes else [whole]
    return tokens


def _is_generic(menu: Menu, token: Token) -> bool:
    """A word that many names end in, or that names their section or group."""
    if token.is_whole_dish or token.is_whole_option:
        return False
    return bool(
        token.sections or token.groups or (token.options and len(token.options.part) > 1 and len(token.words) == 1)
    )


def _drop_generic_words(menu: Menu, tokens: list[Token]) -> None:
    """After a name, its kind adds nothing, but may say which of two groups is meant."""
    for name, kind in zip(tokens, tokens[1:], strict=False):
        if name.role == kind.role == "menu" and _is_generic(menu, kind):
            if name.options and kind.groups:
                groups = {*kind.groups.whole, *kind.groups.part}
                whole, part = (
                    {key for key in keys if key.group in groups} for keys in (name.options.whole, name.options.part)
                )
                if whole or part:
                    name.options, name.dishes, kind.role = replace(name.options, whole=whole, part=part), None, "filler"
                    continue
            if name.dishes and kind.sections:
                sections = {*kind.sections.whole, *kind.sections.part}
                whole_dishes, part_dishes = (
                    {d for d in names if menu.dishes[d].category in sections}
                    for names in (name.dishes.whole, name.dishes.part)
                )
                if whole_dishes or part_dishes:
                    name.dishes, name.options, kind.role = (
                        replace(name.dishes, whole=whole_dishes, part=part_dishes),
                        None,
                        "filler",
                    )
                    continue
            if name.options and kind.options and not kind.dishes and _is_last_word(kind) and name.english != "multiple":
                kind.role = "filler"


def _is_last_word(token: Token) -> bool:
    keys = token.options.part if token.options else ()
    return sum(key.name.lower().endswith(token.said.removesuffix("s")) for key in keys) > 1 or len(keys) == 1


def _kind(menu: Menu, tokens: Sequence[Token], at: int, at_hand: Sequence[Dish], expected: Sequence[str]) -> str:
    token = tokens[at]
    before = next((t.role for t in reversed(tokens[max(at - 3, 0) : at]) if t.role != "filler"), "stop")
    if (
        token.dishes
        and any(name in token.dishes.part or name in token.dishes.whole for name in expected)
        and not token.is_whole_dish
    ):
        token.dishes = Hit(0, frozenset(), {name for name in expected if name in token.dishes.part}, True)
        if before not in ("with", "no", "without", "extra") and not _leads_to_dish(menu, tokens, at):
            return "dish"
    if token.options and not token.dishes:
        if token.english == "multiple" and not (applies(menu, token, at_hand) or _leads_to_dish(menu, tokens, at)):
            return "multiple"
        is_section = token.sections and token.sections.whole and not applies(menu, token, at_hand)
        return "dish" if is_section and before in COUNTS else "option"
    if token.options:
        if _leads_to_dish(menu, tokens, at) and not (token.is_whole_dish and role_at(tokens, at + 1) != "menu"):
            return "option"
        counted = (
            before in (*COUNTS, "the") or tokens[at - 1].said.endswith("side of") or role_at(tokens, at + 1) == "aside"
        )
        if applies(menu, token, at_hand):
            in_a_list = any(t.role in ("with", "add", *_NEGATES, *_AMOUNTS) for t in tokens[max(at - 2, 0) : at])
            if token.is_whole_dish:
                return (
                    "dish"
                    if not token.is_whole_option or (counted and before != "the") or before in ("stop", "want")
                    else "option"
                )
            return "option" if token.is_whole_option or in_a_list or not counted else "dish"
        return (
            "option"
            if token.is_whole_option and not token.is_whole_dish and ((at_hand and not counted) or before in _NEGATES)
            else "dish"
        )
    if token.dishes:
        return "dish"
    is_asked_for = (
        token.sections and token.sections.whole and before in (*COUNTS, "some", "want", "verb", "cheapest", "dearest")
    )
    if is_asked_for and role_at(tokens, at + 1) != "menu":
        return "dish"
    if token.english:
        return token.english
    return "filler" if any(hit and hit.whole for hit in (token.sections, token.groups)) else "unknown"


def _leads_to_dish(menu: Menu, tokens: Sequence[Token], at: int) -> bool:
    """Whether this stands in a list of options before a dish that takes it."""
    for token in tokens[at + 1 : at + 12]:
        if token.role == "menu" and token.dishes and (token.is_whole_dish or not token.options):
            return applies(menu, tokens[at], candidates(menu, token))
        if token.role not in ("menu", "and", "comma", "filler", "extra", "plain"):
            return False
    return False


def _merge_strange_names(menu: Menu, message: str, tokens: list[Token]) -> list[Token]:
    """Part of a name, beside a word that does not fit it, names something else: no guess is made."""
    merged: list[Token] = []
    for token in tokens:
        last = merged[-1] if merged else None
        if last and last.role in FOOD and token.role in FOOD:
            if _is_loose(menu, last) and token.role == "dish" and not _is_loose(menu, token):
                last.role = "unknown"  # it describes the dish
            elif last.role == "dish" and not _is_loose(menu, last) and _is_loose(menu, token) and len(token.words) == 1:
                token.role = "filler" if len(candidates(menu, token)) > 1 else "dish"
            elif _clash(menu, last, token):
                token = joined(message, merged.pop(), token)
        merged.append(token)
    return merged


def _is_loose(menu: Menu, token: Token) -> bool:
    return (
        token.role == "dish" and not token.is_whole_dish and (len(token.words) == 1 or len(candidates(menu, token)) > 1)
    )


def _clash(menu: Menu, first: Token, second: Token) -> bool:
    if first.role == "option":
        return (
            second.role == "dish"
            and not second.is_whole_dish
            and _is_loose(menu, second)
            and not applies(menu, first, candidates(menu, second))
        )
    if second.role == "option":
        return False
    if first.role == "unknown":
        return second.role == "unknown" or (
            second.role == "dish" and not second.is_whole_dish and (_is_loose(menu, second) or len(first.words) == 1)
        )
    return _is_loose(menu, first) and (second.role == "unknown" or not second.is_whole_dish)


def _count_options(menu: Menu, tokens: Sequence[Token]) -> None:
    """A number after "with" counts an option, not a dish. The menu may have its own word for that many."""
    for at, token in enumerate(tokens[:-1]):
        option = next((t for t in tokens[at + 1 : at + 3] if t.role != "filler"), None)
        if token.role != "number" or option is None or option.role != "option":
            continue
        word = MULTIPLES.get(token.value, "")
        hit = menu.option_names.spanning([Spelling(word, word), *option.words]) if word else None
        ahead = [t.role for t in tokens[at + 1 : at + 8] if t.role not in ("option", "filler", "extra")]
        if hit and hit.whole:
            token.role, option.options = "filler", hit
        elif (
            (role_at(tokens, at - 1) in ("with", "add") or option is not tokens[at + 1])
            and ahead[:1] != ["dish"]
            and token.value in (1, 2)
        ):
            token.role = "extra" if token.value == 2 else "filler"


def _set_amounts(menu: Menu, tokens: Sequence[Token]) -> None:
    """ "Extra" and "light" reach one thing. A "no" reaches along a list of like things."""
    for at, token in enumerate(tokens):
        if (
            token.role in _AMOUNTS
            and (target := _next_food(tokens, at, ("filler", "the", "some", "extra", "more"))) is not None
        ):
            if tokens[target].role != "dish":
                tokens[target].amount, token.role = _AMOUNTS[token.role], "with"
        elif token.role == "free" and role_at(tokens, at - 1) in ("option", "unknown"):
            tokens[at - 1].amount, token.role = "none", "filler"
    for at, token in enumerate(tokens):
        if token.role == "off":
            behind = [t for t in tokens[max(at - 4, 0) : at] if t.role in (*FOOD, "it")]
            token.role = "remove" if behind else "filler"
            if behind and behind[-1].role != "it":
                _negate(behind[-1], token)
        elif token.role in _NEGATES:
            skip = (
                ("the", "some", "with", "more")
                if token.role == "no"
                else (*_TRANSPARENT, "with", "plain", "more", "all", "ordinal")
            )
            if (target := _next_food(tokens, at, skip)) is not None:
                for each in _reach(menu, tokens, target, token.role):
                    _negate(each, token)
                for between in tokens[at + 1 : target]:
                    between.role = "filler" if between.role in ("verb", "want", "add", "talk") else between.role
    for token in tokens:
        if "used" in token.marks:
            token.role = "without"


def _negate(food: Token, negation: Token) -> None:
    food.marks |= {negation.role, food.amount}
    food.amount = "none"
    negation.marks.add("used")


def _next_food(tokens: Sequence[Token], at: int, skip: Sequence[str]) -> int | None:
    for ahead in range(at + 1, min(at + 7, len(tokens))):
        if tokens[ahead].role not in skip:
            return ahead if tokens[ahead].role in FOOD else None
    return None


def _reach(menu: Menu, tokens: Sequence[Token], first: int, negation: str) -> list[Token]:
    reached, waiting, link = [tokens[first]], [], ""
    for at in range(first + 1, len(tokens)):
        token = tokens[at]
        if token.role in ("and", "or", "comma") or token.said == "nor":
            link = "or" if token.said == "nor" else token.role
        elif token.role in FOOD and token.amount == "regular":
            if reached[0].role == "option" and token.role == "dish" and not link:
                return reached[:1] if token is tokens[first + 1] else reached  # the options were this dish's
            if reached[0].role == "dish" and token.role != "dish":
                break
            waiting.append(token)
            if link == "or" or (
                link == "and"
                and _alike(reached[0], token)
                and (len(waiting) == 1 or _is_list(tokens[first:at], negation))
            ):
                reached, waiting = reached + waiting, []
            elif link == "and":
                break
            link = ""
        elif token.role not in ("the", "some") and not (
            token.role in ("number", "a") and negation in ("remove", "cancel") and reached[0].role == "dish"
        ):
            break
    return reached


def _is_list(tokens: Sequence[Token], negation: str) -> bool:
    """ "No A, B and C" is one list. With no commas, only "without" is taken to cover it all."""
    return len(tokens) <= 6 and (negation != "no" or any(token.role == "comma" for token in tokens))


def _alike(first: Token, second: Token) -> bool:
    if first.role == second.role == "option" and first.options and second.options:
        groups = [{key.group for key in (hit.whole or hit.part)} for hit in (first.options, second.options)]
        return bool(groups[0] & groups[1])
    return first.role == second.role or "dish" not in (first.role, second.role)
