"""Judge whether part of a dish's name is enough: "kung pao" is, and "green curry" for a fried rice is not."""

from collections.abc import Sequence

from orderbot.ordering.dishes import Dish
from orderbot.ordering.matching.foods import CUTS, FOODS, FORMS, MAINS, VERSIONS
from orderbot.ordering.matching.lookup import Fit
from orderbot.ordering.matching.spelling import is_everyday
from orderbot.ordering.matching.terms import Term, terms


def is_harmless(dish: Dish, fit: Fit, words: Sequence[Term], *, is_shortlisted: bool) -> bool:
    """On a short list, such as the cart, a word has only to tell the dishes apart."""
    omitted = {word.key for word in fit.omitted}
    said = [word for word in fit.entry.words if word not in fit.omitted]
    foods = FOODS & {word.key for word in (*said, *words)}
    if omitted & VERSIONS and not (is_shortlisted and fit.entry.words[fit.entry.head].key in omitted):
        return False  # "coke" for Diet Coke
    if is_shortlisted:
        return fit.has_head or not foods & FORMS
    if fit.entry.is_shared or all(word.is_amount for word in said):
        return fit.is_complete
    if not fit.has_head:
        return not foods and _stands_for_its_head(dish, fit, said)
    if omitted & FORMS & {word.key for word in fit.entry.words[: fit.entry.head]}:
        return False  # "soup" for Wonton Soup
    return not (foods - CUTS and omitted & (MAINS | CUTS))  # "fried rice" for Shrimp Fried Rice


def _stands_for_its_head(dish: Dish, fit: Fit, said: Sequence[Term]) -> bool:
    head = fit.entry.words[fit.entry.head]
    if sum(said[-1].start < word.start <= head.start for word in fit.omitted) > 1:
        return False  # "tom yum" for Tom Yum Fried Rice
    if head.key in {word.key for word in terms(dish.category)}:
        return True  # "supreme" under Pizzas
    is_proper_name = not all(is_everyday(word.text) for word in said)  # "margherita", but not "onion"
    return is_proper_name and (head.key in MAINS or len(said) == 1)  # not "aloo gobi" for Aloo Gobi Paratha
