"""Which dish or option some words name, and how surely."""

from collections.abc import Collection, Sequence, Set
from typing import NamedTuple

from orderbot.engines.reader.food import NEVER, Food, Named
from orderbot.engines.reader.options import Wished, dishes_of_kind, is_sized
from orderbot.ordering.matching.foods import (
    BASES,
    CARRIERS,
    FOODS,
    FORMS,
    MAINS,
    ORDINARY,
    SERVINGS,
    SIZES,
    UNDERSTOOD,
    UNSPOKEN,
    VERSIONS,
)
from orderbot.ordering.matching.lookup import Entry, Fit
from orderbot.ordering.matching.omissions import is_harmless
from orderbot.ordering.matching.option_words import LEADS, NEGATIONS
from orderbot.ordering.matching.spelling import is_everyday
from orderbot.ordering.matching.terms import Term
from orderbot.ordering.matching.vocabulary import Likeness
from orderbot.ordering.menu import Menu, per_menu
from orderbot.ordering.words import keys

# A thing's own name costs nothing. Then come a name without words that nobody says, a part of a name, and no name.
UNSAID, PARTLY, _IMPLIED = 0.25, 0.7, 1.0
_SPELLING = {Likeness.EXACT: 0, Likeness.SAME: 0.15, Likeness.CLOSE: 0.25, Likeness.GUESS: 1.0}
_CLOSE, _A_BASE = 0.12, 0.4
_MOST_IMPLIED = 40


class Weighed(NamedTuple):
    cost: float
    gap: float  # for the words that were not said
    fit: Fit


def option_cost(fit: Fit, said: Sequence[Term]) -> float:
    """ "Oat" will do for Oat Milk and "olives" for Black Olives, but "cheese" hardly for Extra Cheese."""
    is_a_number = all(term.is_amount for term in said)
    if is_a_number and fit.entry.words[0].links[-1:] not in ((), said[0].links[-1:]):
        return NEVER  # "1" is no A1
    if not fit.is_complete:
        omitted = {word.key for word in fit.omitted} - CARRIERS - UNSPOKEN - {word.key for word in fit.entry.context}
        is_too_little = (said[0].key.isdigit() and is_a_number and omitted and not fit.has_aside) or all(
            term.key in LEADS for term in said
        )
        if (
            is_too_little
            or (fit.likeness == Likeness.GUESS and omitted and not fit.has_head)
            or omitted & NEGATIONS
            or not fit.is_named
        ):
            return NEVER
        gap = 0.1 if fit.has_aside or not omitted else 0.35 if fit.has_head else 1.5 if omitted & MAINS else 0.8
        is_a_brand = fit.said & 1 and not any(is_everyday(term.text) or term.key in FOODS for term in said)
        gap = min(gap, 0.3) if is_a_brand and not (is_a_number or omitted & MAINS) else gap
        gap += 1.0 if omitted & (LEADS | VERSIONS | SIZES) else 0
    else:
        gap = 0
    if is_a_number and fit.likeness == Likeness.CLOSE:
        return gap + 0.3  # "12" for 12"
    as_written = {term.text for term in said} <= {word.text for word in fit.entry.all_words}  # "peppers", not Pepper
    return gap + _spelling(fit) + _disorder(fit, said) + 0.05 * (not as_written)


def choose(menu: Menu, food: Food, among: Collection[str] | None = None, understood: Set[str] = frozenset()) -> Named:
    """`among` is a short list, such as the cart. Words that are `understood` need not be said again."""
    if not food.is_named:
        return _implied(menu, food, among)
    fits, wished = [fit for fit in food.fits if among is None or fit.entry.thing in among], Wished(menu, food.wishes)
    ranked = sorted((_weigh(menu, food, fit, wished, understood) for fit in fits), key=lambda each: each.cost)
    weighed = list({each.fit.entry.thing: each for each in reversed(ranked) if each.cost < NEVER}.values())
    if not weighed:
        return Named([])
    cost, gap, best = ranked[0]
    if best.likeness != Likeness.EXACT and any(_is_the_very_word(each.fit, food) for each in weighed):
        gap = PARTLY  # "chips" are Fries, unless the menu has Potato Chips too
    is_another_size = any(wish.size for wish in food.wishes) and any(
        word.key in SIZES or word.is_amount for word in (*best.entry.words, *best.entry.aside)
    )
    if is_another_size or (food.is_qualified and among is None):  # "crispy beef" may be the Deep Fried Beef
        rivals = [each.fit for each in weighed]
    elif gap < PARTLY:
        rivals = [each.fit for each in weighed if each.cost - cost < _CLOSE]
    else:
        rivals = _likeliest(menu, [each.fit for each in weighed if each.cost - cost < _IMPLIED], food)
    cost += _A_BASE * bool(gap >= PARTLY and food.wishes and weighed[1:] and not rivals[1:] and food.keys <= FORMS)
    is_sure = not (rivals[1:] or food.is_doubtful) and _is_enough(menu, food, rivals[0], gap, among is not None)
    return Named(menu.in_order(each.entry.thing for each in rivals), cost, is_sure)


def _weigh(menu: Menu, food: Food, fit: Fit, wished: Wished, understood: Set[str]) -> Weighed:
    entry, gap = fit.entry, 0 if food.is_numbered else _gap(fit, understood)
    cost = gap + _spelling(fit) + (wished.cost(menu.dishes[entry.thing], fit) if food.wishes else 0)
    if len(food.terms) > 1:
        cost += _disorder(fit, food.terms) + (gap >= PARTLY and any("," in term.links for term in food.terms[1:]))
    if gap >= PARTLY and all(term.is_amount for term in food.terms):
        cost += 0.5  # "10" hardly names the 10 Piece Box
    if fit.said >> len(entry.words) + len(entry.aside):  # a word of its section's name
        cost += 0.15 * (not fit.is_complete) + 0.6 * bool(food.terms[1:] and food.terms[-1].links)
    return Weighed(cost, gap, fit)


def _gap(fit: Fit, understood: Set[str]) -> float:
    """ "Fried rice" is the Egg Fried Rice, and not the Ham. "Papaya salad" is the Som Tum (Papaya Salad)."""
    entry = fit.entry
    if entry.is_shared:
        return PARTLY
    if fit.is_complete:
        return 0.15 * bool(entry.aside and not fit.has_aside)
    if entry.aside and not any(word.key in SIZES for word in entry.aside):
        other_name = sum(1 << at for at, word in enumerate(entry.aside, len(entry.words)) if not word.is_amount)
        if other_name and fit.said & other_name == other_name and not {word.key for word in entry.aside} <= MAINS:
            return 0.1 if entry.aside[1:] else PARTLY - 0.15
    gap, unspoken = UNSAID, UNSPOKEN | UNDERSTOOD if fit.said.bit_count() > 1 else UNSPOKEN
    for at, word in enumerate(entry.words):
        if not (fit.said >> at & 1 or word.key in understood):
            if at == entry.head or not (word.key in unspoken or word.is_amount):
                return PARTLY
            gap += 0.01 if word.key in ORDINARY else 0.14
    return min(gap, PARTLY - 0.05)


def _spelling(fit: Fit) -> float:
    return _SPELLING[Likeness.GUESS if fit.is_guess else fit.likeness] + 0.15 * max(fit.close.bit_count() - 1, 0)


def _disorder(fit: Fit, said: Sequence[Term]) -> float:
    """ "Chips and curry" is not quite Curry & Chips, "chicken, rice" hardly Chicken Rice, nor "2 meals" Meal for 2."""
    name = [word.key for word in fit.entry.words]
    places = [name.index(term.key) for term in said if term.key in name]
    written = {(word.key, word.links[-1:]) for word in fit.entry.words}
    is_a_count = said[0].key.isdigit() and said[0].key in name[1:]
    is_the_next_count = any(
        term.key.isdigit() and ([term.key] == name[:1] or ("and" in term.links and (term.key, ("and",)) not in written))
        for term in said[1:]
    )
    links = sum(bool(term.links) and term.key not in SIZES and not term.is_amount for term in said[1:])
    allowed = links and sum(bool(word.links) for word in fit.entry.words[1:]) + fit.has_aside
    return 0.3 * (places != sorted(places)) + 1.5 * is_a_count + 2.5 * is_the_next_count + 1.3 * max(links - allowed, 0)


def _likeliest(menu: Menu, fits: Sequence[Fit], food: Food) -> list[Fit]:
    """One, or all that are worth asking about. "Ribs" are no rib sandwich, but "chicken" is any dish with that word."""
    likely = fits = [fit for fit in fits if not fit.is_guess] or fits
    for is_unlikely in (_is_a_version, _is_half_of_a_pair):
        likely = [fit for fit in likely if not is_unlikely(fit)] or likely
    if any(wish.is_bare and wish.option and not wish.is_a_size for wish in food.wishes) and food.keys <= FORMS:
        bases = [fit for fit in likely if set() < {*keys(fit.entry.thing)} - food.keys <= BASES]
        if bases:  # a "ham pizza" that the menu does not list is the Cheese Pizza with ham
            return [min(bases, key=lambda fit: menu.dishes[fit.entry.thing].price)]
    is_a_kind = food.keys <= MAINS or any(fit.entry.is_shared for fit in fits)
    headed = [] if is_a_kind else [fit for fit in likely if fit.has_head]
    if any(fit.entry.head == 0 and fit.omitted for fit in headed):  # beside Penne al Pesto, Penne Salmone is penne too
        headed = [fit for fit in likely if fit.has_head or fit.said & 1]
    if food.wishes and not (headed or is_a_kind):  # "a large plain" is what its section is of
        sections = {fit: {*keys(menu.dishes[fit.entry.thing].category)} for fit in likely}
        likely = [fit for fit in likely if all(word.key in sections[fit] for word in fit.omitted)] or likely
    best = _plainest(headed or likely)
    return [fit for fit in fits if fit.has_head or fit in headed or not headed] if best[1:] else best


def _is_a_version(fit: Fit) -> bool:
    """ "Coke" is no Diet Coke."""
    return not VERSIONS.isdisjoint(fit.entry.keys) and any(word.key in VERSIONS for word in fit.omitted)


def _is_half_of_a_pair(fit: Fit) -> bool:
    """ "A waffle" is not the Chicken & Waffle."""
    return any("and" in word.links and (fit.said << 1 ^ fit.said) >> at & 1 for at, word in enumerate(fit.entry.words))


def _is_the_very_word(fit: Fit, food: Food) -> bool:
    return fit.likeness == Likeness.EXACT and fit.has_head and len(food.terms) == 1 and not _is_half_of_a_pair(fit)


def _plainest(fits: Sequence[Fit]) -> list[Fit]:
    """If every other name only adds to one of them, as Large White Pizza does to Large Pizza, then that one."""
    shortest = min(fits, key=lambda fit: len(fit.entry.words))
    is_base = all(fit is shortest or shortest.entry.keys < fit.entry.keys for fit in fits)
    return [shortest] if is_base and not shortest.entry.is_shared else list(fits)


def _is_enough(menu: Menu, food: Food, fit: Fit, gap: float, is_shortlisted: bool) -> bool:
    """To take the one dish that fits without asking. A guess at a spelling needs another word to bear it out."""
    is_borne_out = food.terms[1:] and (gap == 0 or (food.keys & fit.entry.keys) - MAINS - FORMS - SIZES)
    if fit.is_guess and not (is_shortlisted or is_borne_out):
        return False
    dish, names = menu.dishes[fit.entry.thing], [each for each in food.fits if each.entry.thing == fit.entry.thing]
    if gap < PARTLY:
        return True
    if is_shortlisted:
        return bool(food.terms[1:]) or any(is_harmless(dish, each, food.terms, is_shortlisted=True) for each in names)
    return any(
        _tells_the_dish(each, food) or is_harmless(dish, each, food.terms, is_shortlisted=False)
        for each in names
        if not _is_in_doubt(each, food)
    )


def _is_in_doubt(fit: Fit, food: Food) -> bool:
    """ "Beef with black bean" is not the one beef dish, "large" is no pizza, and "potatoes" are no Potato Wrap."""
    is_contradicted = food.keys <= MAINS and any(w.request or (w.stuff and w.amount == "regular") for w in food.wishes)
    is_a_mere_size = not food.wishes and all(term.key in SIZES or term.is_amount for term in food.terms)
    is_a_stray_word = len(food.terms) == 1 and not (fit.has_head or food.wishes) and _is_half_of_a_pair(fit)
    is_another_version = any(word.key in VERSIONS and word.key not in SERVINGS for word in fit.omitted)
    last, spelt = food.terms[-1], {word.text for word in fit.entry.words}
    is_a_filling = not (fit.has_head or fit.has_aside or food.wishes) and fit.entry.words[fit.entry.head].key in FORMS
    is_served_alone = is_a_filling and last.key != last.text not in spelt and is_everyday(last.text)
    return (
        food.keys <= SERVINGS
        or is_served_alone
        or is_contradicted
        or is_a_mere_size
        or is_a_stray_word
        or is_another_version
    )


def _tells_the_dish(fit: Fit, food: Food) -> bool:
    """ "Ribs", "yung chow", "half meatball" and "Rubicon" do."""
    is_telling = bool(fit.said & 1 or fit.has_aside or fit.has_head) and (
        food.keys <= FOODS or not is_everyday(food.words)
    )
    is_its_own_word = len(food.dishes) == 1 and is_telling
    has_an_option = any(wish.option and wish.is_bare for wish in food.wishes)
    is_its_kind = fit.has_head and not food.keys <= MAINS and not any(word.key in FORMS for word in fit.omitted[:1])
    return is_its_kind or len(food.terms) > 1 or has_an_option or is_its_own_word


def _implied(menu: Menu, food: Food, among: Collection[str] | None) -> Named:
    """ "A large pepperoni" is a pizza, and "a Vimto" is the Can that has that flavour."""
    mentions = [wish.taken for wish in food.wishes if wish.taken]
    kinds = {name for mention in mentions for name in dishes_of_kind(menu, mention)}
    if among is None and not (kinds or is_sized(mentions)):
        return Named([])
    names = set(among if among is not None else kinds or mentions[0].dishes)
    names = names.intersection(*(mention.dishes for mention in mentions))
    wished, fits = Wished(menu, food.wishes), [_unsaid(menu, name) for name in names if len(names) <= _MOST_IMPLIED]
    costs = {fit: wished.cost(menu.dishes[fit.entry.thing], fit) for fit in fits}
    if (cost := min(costs.values(), default=NEVER)) >= NEVER:
        return Named([])
    rivals = _plainest([fit for fit in fits if costs[fit] - cost < _CLOSE])
    return Named(menu.in_order(fit.entry.thing for fit in rivals), cost + _IMPLIED / (1 + bool(kinds)), not rivals[1:])


@per_menu
def _unsaid(menu: Menu, name: str) -> Fit:
    return Fit(Entry.of(name, menu.dishes[name].name, ()))
