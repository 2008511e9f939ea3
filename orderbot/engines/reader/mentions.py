"""Stage 5, for an order: decide whether each mention of the menu is a dish, an option or neither."""

from collections.abc import Sequence
from itertools import islice

from orderbot.engines.reader.compounds import join_compounds
from orderbot.engines.reader.tokens import Token, after, before, roles
from orderbot.ordering.dishes import Dish
from orderbot.ordering.matching.runs import Hit
from orderbot.ordering.matching.spelling import is_everyday
from orderbot.ordering.menu import Menu

COUNTS = roles("number a another few")
_LEADS_AN_OPTION = roles("with without no not extra light more less add")
_ASKS_FOR = COUNTS | roles("some want verb cheapest dearest")


def candidates(menu: Menu, token: Token) -> list[Dish]:
    if token.dishes and (token.dishes.whole or not token.is_section):
        return menu.in_order(menu.dish_names.best(token.dishes))
    sections = token.sections.whole or token.sections.part if token.sections else ()
    return menu.find_dishes(token.text) or [dish for name in sorted(sections) for dish in menu.categories[name]]


def applies(menu: Menu, token: Token, dishes: Sequence[Dish]) -> bool:
    return token.options is not None and any(menu.options_for(dish, token.options) for dish in dishes[:8])


def single_groups(menu: Menu, token: Token) -> set[str]:
    """The option's groups, if each allows only one choice."""
    keys = islice(token.options.whole or token.options.part, 8) if token.role == "option" and token.options else ()
    groups = {key.group for key in keys}
    return groups if all(menu.groups[group].max == 1 for group in groups) else set()


def resolve(menu: Menu, tokens: list[Token], at_hand: Sequence[Dish], offered: Sequence[str]) -> list[Token]:
    """`at_hand` are the dishes that a lone option could belong to. `offered` are those that the last reply named."""
    tokens = join_compounds(menu, tokens)
    named: set[str] = set()
    in_mind = {dish.name for dish in at_hand}
    for at, token in enumerate(tokens):
        if token.role == "menu":
            token.role = _role(menu, tokens, at, at_hand, offered)
        if token.role == "dish":
            at_hand = candidates(menu, token)
            known = named | in_mind if before(tokens, at, "filler").said in ("the", "my", "not") else named
            token.marks |= {"offered"} if token.dishes and known & token.dishes.part else set()
            named |= token.dishes.whole if token.dishes else set()
    return tokens


def _role(menu: Menu, tokens: Sequence[Token], at: int, at_hand: Sequence[Dish], offered: Sequence[str]) -> str:
    token, lead = tokens[at], before(tokens, at, "filler")
    is_whole = token.is_whole_dish or token.is_whole_option
    if _is_a_heading(tokens, at):
        return "filler"
    if token.options and after(tokens, at).said == "of" and after(tokens, at + 1).dishes and len(token.words) == 1:
        return "option" if _dish_takes_it(menu, tokens, at) else "filler"
    if token.dishes and lead.english == "multiple" and before(tokens, at - 1, "a").role == "with":
        return "option" if applies(menu, token, at_hand) else "dish"
    if token.english == "all" and lead.role in roles("keep multiple remove cancel change"):
        return "all"
    if token.english == "multiple" and after(tokens, at).role in ("the", "it") and after(tokens, at + 1).is_whole_dish:
        return "multiple"
    if token.english == "multiple":
        return "option" if applies(menu, token, at_hand) or _dish_takes_it(menu, tokens, at) else "multiple"
    is_idle_word = token.english == "filler" and not (
        token.dishes or applies(menu, token, at_hand) or _dish_takes_it(menu, tokens, at)
    )
    if token.english and (is_idle_word or not is_whole) and not token.is_section:
        return token.english
    if token.dishes and not token.is_whole_dish and (chosen := token.dishes.part & set(offered)):
        token.dishes = Hit(0, frozenset(), chosen, True)
        is_pointed_at = lead.role == "with" and before(tokens, at - 1).said == "one"  # "the one with X"
        if (is_pointed_at or lead.role not in _LEADS_AN_OPTION) and not _dish_takes_it(menu, tokens, at, beside=True):
            token.marks.add("offered")
            return "dish"
    if lead.role == "a" and not at_hand and _is_far_fetched(token) and not _dish_takes_it(menu, tokens, at, True):
        return "unknown"
    if token.dishes and _is_in_a_dose(menu, tokens, at, at_hand):
        return "filler"
    if token.options and token.dishes:
        return "option" if _is_option_here(menu, tokens, at, at_hand) else "dish"
    if lead.role == "the" and not (token.dishes or token.options) and any(_is_in(token, dish) for dish in at_hand):
        return "dish"
    if token.is_section and not token.is_whole_dish and not applies(menu, token, at_hand):
        return "dish" if _section_is_asked_for(menu, tokens, at) else "option" if token.options else "filler"
    if token.dishes:
        is_a_dash = lead.role == "with" and lead.said.endswith(" of") and before(tokens, at - 1).role in ("with", "add")
        return "unknown" if is_a_dash and at_hand else "dish"
    if token.options:
        return "option"
    return "filler" if token.groups and token.groups.whole and lead.role not in _LEADS_AN_OPTION else "unknown"


def _is_in(token: Token, dish: Dish) -> bool:
    """Whether the word is part of the name of the dish's section."""
    return token.sections is not None and not token.is_section and dish.category in token.sections.part


def _is_far_fetched(token: Token) -> bool:
    """One everyday word out of an option's name."""
    return not (token.dishes or token.sections or token.is_whole_option or token.words[1:]) and is_everyday(token.said)


def _is_in_a_dose(menu: Menu, tokens: Sequence[Token], at: int, at_hand: Sequence[Dish]) -> bool:
    """ "With two X shots" and "with a double shot of X" name an option, and order no X."""
    if tokens[at].is_whole_option or not any(each.role in ("with", "add") for each in tokens[max(at - 6, 0) : at]):
        return False
    if before(tokens, at).said == "of":
        return applies(menu, before(tokens, at - 1), at_hand) and tokens[at].is_whole_dish
    unit = after(tokens, at)
    is_a_unit = (
        len(unit.words) == 1 and not (unit.is_whole_option or tokens[at].options) and applies(menu, unit, at_hand)
    )
    return is_a_unit and len(menu.options_for(at_hand[0], unit.options)) > 1


def _is_a_heading(tokens: Sequence[Token], at: int) -> bool:
    """As X is in "for the X I'd like a Y", but not in "swap it for the X I want"."""
    is_requested = any(token.role in ("change", "want", "verb", "add") for token in tokens[max(at - 4, 0) : at])
    names_a_dish_next = after(tokens, at + 1, "a number the filler").is_whole_dish or not tokens[at].is_whole_dish
    is_bare = before(tokens, at).said == "for"
    leads_in = before(tokens, at, "filler the").said == "for" and after(tokens, at).role == "want"
    return leads_in and (names_a_dish_next or is_bare) and not is_requested


def _is_option_here(menu: Menu, tokens: Sequence[Token], at: int, at_hand: Sequence[Dish]) -> bool:
    """For words that name both a dish and an option."""
    token, lead, following = tokens[at], before(tokens, at, "filler"), after(tokens, at)
    if _dish_takes_it(menu, tokens, at, beside=True) and (following.role == "menu" or not token.is_whole_dish):
        return True
    stands_alone = lead.role in COUNTS or lead.said.endswith("side of") or following.role == "aside"
    if token.is_whole_dish:
        opens = lead.role in ("stop", "want") and not following.options
        return token.is_whole_option and applies(menu, token, at_hand) and not stands_alone and not opens
    if applies(menu, token, at_hand):
        if token.is_whole_option:
            return True
        is_next_dish = stands_alone and before(tokens, at, "filler a number").role not in _LEADS_AN_OPTION | {"it"}
        return not is_next_dish
    if not token.is_whole_option or stands_alone:
        return False
    is_led = before(tokens, at, "filler the").role in _LEADS_AN_OPTION - {"add"}
    is_listed = before(tokens, at, "and comma or").role == "option"
    return bool(at_hand) or is_led or is_listed or _dish_takes_it(menu, tokens, at)


def _dish_takes_it(menu: Menu, tokens: Sequence[Token], at: int, beside: bool = False) -> bool:
    """Whether the next dish takes this option. With `beside`, only a list of options may lie between them."""
    for token in tokens[at + 1 : at + 14]:
        if token.role == "menu" and token.dishes and (token.is_whole_dish or not token.options):
            return applies(menu, tokens[at], candidates(menu, token))
        if beside and token.role not in roles("menu and comma filler extra plain unknown"):
            break
    return False


def _section_is_asked_for(menu: Menu, tokens: Sequence[Token], at: int) -> bool:
    """ "A drink" needs a question, unless the drink is then named."""
    token, lead = tokens[at], before(tokens, at, "filler")
    if token.dishes and not token.english:
        return True
    if before(tokens, at, "filler the all").role in ("remove", "cancel") and lead.role in ("the", "all"):
        return True
    if token.said.endswith("s") and before(tokens, at, "filler the some verb").role in ("no", "not"):
        return True
    if lead.role not in _ASKS_FOR or after(tokens, at).role == "menu":
        return False
    own = {dish.name for dish in candidates(menu, token)}
    if any(later.dishes and own & {*later.dishes.whole} for later in tokens[at + 1 :]):
        lead.role = "filler" if lead.role == "number" else lead.role
        return False
    return True
