"""Which dish an order names, and how surely, given the words, the cart and the talk around it."""

from collections.abc import Iterable
from itertools import pairwise

from orderbot.engines.reader.bench import Bench, MisfitError
from orderbot.engines.reader.commands import Add, Command, Mood
from orderbot.engines.reader.food import Named
from orderbot.engines.reader.naming import PARTLY, UNSAID, choose
from orderbot.engines.reader.options import dishes_of_kind
from orderbot.ordering.matching.foods import MAINS
from orderbot.ordering.matching.spelling import is_everyday
from orderbot.ordering.words import keys

RESTATING = {"correcting", "only", "summing", "but"}


def dish_named(bench: Bench, command: Add) -> Named:
    """After a list of curries, "the chicken" is the one among them, and "another rice" is the one in the cart."""
    named = command.food.alone or choose(bench.menu, command.food)
    if (heading := bench.message.heading) and not (named.is_sure and named.cost < PARTLY and command.food.terms[1:]):
        under = choose(bench.menu, command.food, heading.dishes, heading.keys)
        named = under if under.dishes else named
    if not named.is_sure and (like := _like_the_next(bench, command)):
        named = like
    is_about_the_cart = command.is_more or command.definite or bench.message.moods & RESTATING
    ordered = [line.dish for line in bench.state.cart.lines if is_about_the_cart]
    is_loose = named.cost >= UNSAID and command.number is not None and "adding" not in bench.message.moods
    for listed, is_open in ((bench.state.discussed, False), (ordered, is_loose)):
        if listed and (is_open or not named.is_sure):
            among = choose(bench.menu, command.food, listed)
            named = among._replace(is_sure=True) if among.is_sure or (is_open and len(among.dishes) == 1) else named
    if not named.dishes:
        raise MisfitError
    return named


def _like_the_next(bench: Bench, command: Add) -> Named | None:
    """ "2 chicken and 1 beef taco"."""
    after = next_order((each for each in bench.message.commands if each != Mood("and")), command)
    if not (after and after.food.terms[1:] and command.number and after.number and command.food.keys <= MAINS):
        return None
    shared = {term.key for term in after.food.terms} - MAINS
    alike = {name for name in command.food.dishes if after.food.terms[-1].key in keys(name)}
    named = choose(bench.menu, command.food, alike, shared)
    return named if named.is_sure and named.cost < PARTLY else None


def next_order(commands: Iterable[Command], command: Add) -> Add | None:
    return next((later for each, later in pairwise(commands) if each is command and isinstance(later, Add)), None)


def may_be_a_wish(bench: Bench, command: Add, named: Named) -> bool:
    """ "On toast" may be no French Toast, and "with ranch" no Extra Dressing."""
    food = command.food
    if command.at_least or not command.goes_with:
        return False
    if food.is_named:
        return named.cost >= PARTLY and not food.terms[1:] and is_everyday(food.words)
    options = [wish.option for wish in food.wishes if wish.option]
    others = {name for option in options for name in option.dishes - dishes_of_kind(bench.menu, option)}
    return any(not dish.parts for dish in bench.menu.in_order(others))


def is_cut_off(bench: Bench, command: Add) -> bool:
    """Beside words that were not read, "chicken" may be a part of a dish that the menu lacks."""
    message, food = bench.message, command.food
    if not food.terms or (food.alone and food.alone.cost < UNSAID):
        return False
    others = [each.food for each in message.commands if isinstance(each, Add) and each is not command]
    follows_a_stranger = isinstance(message.last, Add) and message.last.food.is_strange and "and" in message.lead
    is_in_doubt = any(not (each.alone and each.alone.is_sure) for each in others)
    return not command.number and (
        (follows_a_stranger and bool(food.terms[1:])) or (is_in_doubt and food.keys <= MAINS)
    )
