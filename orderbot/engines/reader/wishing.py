"""Put one option, or one request that is no option, on a dish of the working copy."""

from collections.abc import Sequence

from orderbot.engines.reader.draft import Draft, Wish
from orderbot.engines.reader.tokens import Token
from orderbot.ordering.cart import PREFIXES
from orderbot.ordering.menu import Dish, Menu, OptionId


def grant(menu: Menu, draft: Draft, token: Token, settled: Sequence[Wish]) -> bool:
    """False if it is not clearly an option. It overrules the `settled` wishes that it cannot stand beside."""
    dish = draft.dishes[0] if len(draft.dishes) == 1 else None
    found = menu.options_for(dish, token.options) if dish else []
    amount = token.amount
    if dish and draft.question and draft.question.about == "option":
        if offered := [
            key for key in _all(menu, dish, token) if menu.option_label(dish, key) in draft.question.candidates
        ]:
            found = [key for key in found if key in offered] or offered
            amount = draft.question.amount if amount == "regular" else amount
    if "qualified" in token.marks and len(found) != 1:
        return False  # the request that holds this word says it all
    if "instead_of" in token.marks and all(menu.groups[key.group].max == 1 for key in found):
        return True  # the new choice replaces it by itself
    if dish is None or len(found) != 1:
        draft.wishes.append(Wish(PREFIXES[amount] + token.text))
        return (amount == "none" and bool(found)) or (dish is None and token.role == "option")
    key, label = found[0], menu.option_label(dish, found[0])
    rivals = [
        wish
        for wish in draft.wishes
        if wish.option == key or (wish in settled and amount != "none" and _excludes(menu, key, wish))
    ]
    was_wanted = any(wish.option == key and wish.text != f"no {label}" for wish in rivals)
    draft.wishes = [wish for wish in draft.wishes if wish not in rivals]
    if not draft.line:
        draft.had = [
            text
            for text in draft.had
            if not any(
                _excludes(menu, key, Wish(text, other)) or other == key for other in menu.find_options(dish, text)
            )
        ]
    if amount == "none" and "extra" in token.marks:  # "no extra" only takes back the extra
        if was_wanted or f"extra {label}" in draft.had:
            draft.wishes.append(Wish(label, key))
    elif not (amount == "none" and was_wanted and token.marks & {"remove", "cancel", "instead_of"}):
        draft.wishes.append(Wish(PREFIXES[amount] + label, key))
    return True


def _all(menu: Menu, dish: Dish, token: Token) -> list[OptionId]:
    own = (OptionId(group.name, option.name) for group in menu.groups_of(dish) for option in group.options)
    return [key for key in own if token.options and (key in token.options.whole or key in token.options.part)]


def _excludes(menu: Menu, key: OptionId, wish: Wish) -> bool:
    """Two of a group that takes one, or a closer name for what was asked before."""
    if wish.option is None or wish.option.group != key.group or wish.text.startswith("no "):
        return False
    return menu.groups[key.group].max == 1 or key.name.endswith(f" {wish.option.name}")
