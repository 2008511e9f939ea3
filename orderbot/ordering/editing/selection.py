"""The edge: every name in an item is looked up here, once. Past it there are only the menu's own dishes and options."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import NamedTuple

from orderbot.ordering.cart import SIDES, Amount, Side
from orderbot.ordering.dishes import Dish, OptionId
from orderbot.ordering.items import Item, Options, PartItem, Pick, words_of
from orderbot.ordering.matching.dishes import match_dish
from orderbot.ordering.matching.english import ENGLISH, any_of
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import keys

_WORDS = ENGLISH["wishes"]
_AMOUNTS: dict[str, Amount] = {word: amount for amount, words in _WORDS["amounts"].items() for word in words.split()}
_SIDES: dict[str, Side] = {word: side for side, words in _WORDS["sides"].items() for word in words.split()}
_HALF = re.compile(
    rf"\(?\b(?:on )?(?:{any_of(_WORDS['before_side'])} )*"
    rf"(?:({'|'.join(_SIDES)})\b(?: {any_of(_WORDS['after_side'])})?|half\b|1/2)\)?:?",
    re.IGNORECASE | re.ASCII,
)
_REFUSED = re.compile(rf"{any_of(_WORDS['amounts']['none'])} (.+)", re.IGNORECASE)
_BETWEEN_REFUSALS = re.compile(rf"(?:,? {any_of(_WORDS['conjunctions'])}|,) (?:no )?", re.IGNORECASE)
_COUNT = re.compile(r"(.+) [x×] ?(\d+)|(\d+|[a-z]+) ?[x×]? (.+)", re.IGNORECASE)


@dataclass(frozen=True)
class Wish:
    said: str | Pick
    options: Sequence[OptionId] = ()  # what it may mean. With none, it is a request to the kitchen
    amount: Amount = "regular"
    side: Side | None = None
    count: int | None = None

    @property
    def words(self) -> str:
        return words_of(self.said)

    def on(self, dish: Dish) -> list[OptionId]:
        return [key for key in self.options if key.group in dish.option_groups]


class Selection(NamedTuple):
    item: Item | PartItem
    dishes: Sequence[Dish]  # what its name may mean
    is_sure: bool = False  # only then are its wishes and parts read
    wishes: Sequence[Wish] = ()
    parts: Sequence["Selection"] = ()


def select(menu: Menu, item: Item | PartItem, among: Collection[str] | None = None) -> Selection:
    if among is not None and item.name in menu.dishes and item.name not in among:
        return Selection(item, [])  # and not some dish of the deal with a longer name
    if isinstance(item, Item) and item.among:
        return Selection(item, [menu.dishes[name] for name in item.among if name in menu.dishes])
    dishes, in_name, is_sure = match_dish(menu, item.name, among)
    item = item.model_copy(update={"options": [*(each for each in in_name if each not in item.options), *item.options]})
    if not is_sure:
        return Selection(item, dishes)
    dish = dishes[0]
    offered = menu.offered_in(dish)
    wishes = read_wishes(menu, [dish, *offered.values()], item.options)
    as_parts = [wish for wish in wishes if offered and _names_a_part(menu, wish, offered)]
    parts = [*(item.parts if isinstance(item, Item) else ()), *(PartItem(name=wish.words[:200]) for wish in as_parts)]
    wishes = [wish for wish in wishes if wish not in as_parts]
    return Selection(item, dishes, True, wishes, [select(menu, part, offered) for part in parts])


def _names_a_part(menu: Menu, wish: Wish, offered: Collection[str]) -> bool:
    """Among a deal's options, "salad" asks for its Garden Salad. "Crispy" does not ask for its Crispy Duck."""
    if wish.options or wish.amount != "regular":
        return False
    dishes, last = match_dish(menu, wish.words[:200], offered).dishes, "".join(keys(wish.words)[-1:])
    return any(menu.dish_names.ends_with(dish.name, last) or dish.name == wish.words for dish in dishes)


def read_wishes(menu: Menu, dishes: Sequence[Dish], options: Options) -> list[Wish]:
    """What each may mean on any of the dishes. In "half ham", "half olives" the halves are not the same one."""
    dishes, halves = list({dish.option_groups: dish for dish in dishes}.values()), cycle(SIDES)
    return [
        _read_pick(menu, dishes, said) if isinstance(said, Pick) else _read_words(menu, dishes, said.strip(), halves)
        for option in options
        for said in ([option] if isinstance(option, Pick) else _refusals_in(menu, dishes, option) or [option])
        if isinstance(said, Pick) or said.strip()
    ]


def _refusals_in(menu: Menu, dishes: Sequence[Dish], text: str) -> list[str]:
    """ "No onion or pickles" is two, if each is an option."""
    if not (refused := _REFUSED.fullmatch(text[:200])) or _find(menu, dishes, refused[1]):
        return []
    names = _BETWEEN_REFUSALS.split(refused[1])
    return [f"no {name}" for name in names] if all(_find(menu, dishes, name) for name in names) else []


def _find(menu: Menu, dishes: Sequence[Dish], text: str) -> list[OptionId]:
    return list(dict.fromkeys(key for dish in dishes for key in menu.find_options(dish, text)))


def _read_pick(menu: Menu, dishes: Sequence[Dish], pick: Pick) -> Wish:
    if pick.is_note:
        return Wish(pick, (), pick.amount)
    key = OptionId(pick.group, pick.name)
    is_exact = key in menu.options and any(pick.group in dish.option_groups for dish in dishes)
    options, amount = ([key], pick.amount) if is_exact else _with_amount(menu, dishes, pick.name)
    return Wish(pick, options, amount if pick.amount == "regular" else pick.amount, pick.side, pick.count)


def _read_words(menu: Menu, dishes: Sequence[Dish], said: str, halves: Iterator[Side]) -> Wish:
    """An option's own name comes first: "half pint" and "2 liter" hold no side or count."""
    wish = _with_count(menu, dishes, said)
    if wish.options or not (half := _HALF.search(said[:200])):
        return wish
    rest = _with_count(menu, dishes, " ".join(said.replace(half[0], " ", 1).split()))
    if found := [key for key in rest.options if menu.groups[key.group].halves]:
        return Wish(said, found, rest.amount, _SIDES[half[1].casefold()] if half[1] else next(halves), rest.count)
    return wish


def _with_count(menu: Menu, dishes: Sequence[Dish], said: str) -> Wish:
    wish = Wish(said, *_with_amount(menu, dishes, said))
    if wish.options or not (counted := _COUNT.fullmatch(said[:200])):
        return wish
    count = "".join(keys(counted[2] or counted[3]))
    options, amount = _with_amount(menu, dishes, counted[1] or counted[4])
    found = [key for key in options if menu.groups[key.group].repeats]
    return Wish(said, found, amount, count=int(count)) if found and re.fullmatch(r"[1-9]\d?", count) else wish


def _with_amount(menu: Menu, dishes: Sequence[Dish], text: str) -> tuple[list[OptionId], Amount]:
    """ "No onion" is an amount and an option, but "extra large" may be an option by itself."""
    first, _, rest = text.partition(" ")
    amount, found = _AMOUNTS.get(first.lower()), _find(menu, dishes, text)
    if amount and rest and not any(keys(key.name)[:1] == keys(first) for key in found):
        return _find(menu, dishes, rest), amount
    return found, "regular"
