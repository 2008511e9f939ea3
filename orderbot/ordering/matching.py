"""Find the dish that a name stands for, with any options that the name holds too."""

from collections.abc import Collection
from typing import NamedTuple

from orderbot.ordering.menu import Dish, Menu


class Match(NamedTuple):
    dishes: list[Dish]  # what the name may mean, in menu order
    options: list[str]  # the rest of its words, each a name for one option
    is_sure: bool  # there is one dish, and no need to ask


def match_dish(menu: Menu, text: str, among: Collection[str] | None = None) -> Match:
    """`among` names the only dishes that could be meant, such as those of one part of a deal."""
    dishes = [dish for dish in menu.find_dishes(text) if among is None or dish.name in among]
    return Match(dishes, [], len(dishes) == 1)
