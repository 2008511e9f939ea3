"""Put one option, or one request that is no option, on a dish of the working copy."""

from collections.abc import Sequence

from orderbot.engines.reader.draft import Draft, Wish
from orderbot.engines.reader.tokens import Token
from orderbot.ordering.cart import Amount
from orderbot.ordering.dishes import Dish, OptionId
from orderbot.ordering.items import PREFIXES
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import keys


def grant(menu: Menu, draft: Draft, token: Token, settled: Sequence[Wish]) -> bool:
    """False if it is not clearly an option. It overrules the `settled` wishes that it cannot stand beside."""
    if len(draft.dishes) != 1:
        draft.wishes.append(Wish(PREFIXES[token.amount] + token.text))
        return token.role == "option"
    dish = draft.dishes[0]
    found, amount = _meaning(menu, draft, dish, token)
    if "qualified" in token.marks and len(found) != 1:
        return False  # the request that holds this word says it all
    if "instead_of" in token.marks and all(menu.groups[key.group].max == 1 for key in found):
        return True  # the new choice replaces it by itself
    if "instead_of" in token.marks and dish.ingredients and not any(_is_in(draft, dish, key) for key in found):
        return True  # there is nothing to take off
    if len(found) != 1:
        draft.wishes.append(Wish(PREFIXES[amount] + token.text, among=() if amount == "none" else tuple(found)))
        return amount == "none" and bool(found)
    key, label = found[0], menu.option_label(dish, found[0])
    earlier = next((wish.text for wish in draft.wishes if wish.option == key), "")
    draft.wishes = [
        wish
        for wish in draft.wishes
        if wish.option != key and not (wish in settled and amount != "none" and _excludes(menu, key, wish))
    ]
    had_extra = f"extra {label}" in (earlier, *draft.had)
    if not draft.line:  # a new line starts from what its model had, so that must give way too
        rivals = {text: menu.find_options(dish, text) for text in draft.had}
        draft.had = [t for t in draft.had if not any(k == key or _excludes(menu, key, Wish(t, k)) for k in rivals[t])]
    if amount == "none" and "extra" in token.marks:  # "no extra" takes back only the extra
        draft.wishes += [Wish(label, key)] if had_extra or earlier == label else []
    elif not (amount == "none" and earlier and token.marks & {"remove", "cancel", "instead_of"}):
        draft.wishes.append(Wish(PREFIXES[amount] + label, key, amount=amount))
    has_rival = any(wish.option != key and _excludes(menu, key, wish) for wish in draft.wishes)
    is_loose_alias = keys(token.text) != keys(key.name) and len(token.words) == 1 and _fits_others(menu, dish, token)
    return "guessed" not in token.marks and (amount == "none" or not (has_rival or is_loose_alias))


def _is_in(draft: Draft, dish: Dish, key: OptionId) -> bool:
    return any(text.endswith(key.name) for text in draft.options) or keys(key.name) in map(keys, dish.ingredients)


def _fits_others(menu: Menu, dish: Dish, token: Token) -> bool:
    """Whether the word ends the names of several of the dish's options."""
    return sum(keys(key.name)[-1:] == (token.words[0].key,) for key in menu.options_of(dish)) > 1


def _meaning(menu: Menu, draft: Draft, dish: Dish, token: Token) -> tuple[list[OptionId], Amount]:
    """An answer to our question means one of the options that it offered."""
    found, question, hit = menu.options_for(dish, token.options), draft.question, token.options
    if question and question.about == "option" and hit:
        offered = hit.within(
            lambda key: key.group in dish.option_groups and menu.option_label(dish, key) in question.candidates
        )
        if offered:
            return menu.options_for(dish, offered), question.amount if token.amount == "regular" else token.amount
    chosen = {choice.key for choice in draft.line.choices if choice.amount != "none"} if draft.line else set()
    if token.amount == "none" and hit and chosen.isdisjoint(found) and not token.is_whole_option:
        return [key for key in chosen if key in hit.part] or found, "none"
    return found, token.amount


def _excludes(menu: Menu, key: OptionId, wish: Wish) -> bool:
    """Two of a group that takes one, or a closer name for what was asked before."""
    if wish.option is None or wish.option.group != key.group or wish.text.startswith("no "):
        return False
    return menu.groups[key.group].max == 1 or key.name.endswith(f" {wish.text}")


def drop_vague_wishes(draft: Draft) -> None:
    """A word that could mean several options needs no question if one of them is also named."""
    named = {wish.option for wish in draft.wishes}
    draft.wishes = [wish for wish in draft.wishes if named.isdisjoint(wish.among)]
