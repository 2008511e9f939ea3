"""Which dishes are meals, and which meet a wish such as "spicy noodles"."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median_high

from orderbot.ordering import allergens
from orderbot.ordering.dishes import Dish, OptionId
from orderbot.ordering.menu import Menu, per_menu
from orderbot.ordering.menu_words import FILLER, FREE, MAINS, MINOR, PRAISE, WITHOUT
from orderbot.ordering.pricing import quote
from orderbot.ordering.words import bare, keys
from orderbot.tools.suitability import Needs, fitting


@dataclass
class Liking:
    """One word of a wish, and the dishes that meet it."""

    marked: set[str]  # by name, tag or section
    holding: set[str]  # those, and by description or ingredients
    options: list[OptionId]

    def option_on(self, dish: Dish) -> OptionId | None:
        """What the dish needs in order to meet it."""
        options = () if dish.name in self.holding else self.options
        return next((key for key in options if key.group in dish.option_groups), None)


@dataclass
class Taste:
    likings: list[Liking] = field(default_factory=list)
    needs: Needs = field(default_factory=lambda: Needs([], [], []))  # never traded for another word
    unmarked: list[str] = field(default_factory=list)  # what the customer must hear that the menu is silent on
    wants_favourites: bool = False

    @staticmethod
    def of(menu: Menu, wish: str) -> "Taste":
        taste, unmet = Taste(), []
        words = [word for word in bare(wish) if word.key not in FILLER]
        texts, around = [word.text for word in words], ["", *(word.key for word in words), ""]
        refuses = False  # for allergens it reaches on, as in "no nuts or egg"
        for text, before, key, after in dict.fromkeys(zip(texts, around, around[1:], around[2:], strict=False)):
            refuses |= before in WITHOUT
            diets = Needs.of(menu, text).diets
            if key in WITHOUT | FREE:
                continue
            if allergens.majors(text) and (refuses or after in FREE):
                taste.needs.majors.append(text)
            elif diets and before not in WITHOUT and fitting(menu, menu.dishes.values(), Needs(diets, [], [])):
                taste.needs.diets += diets
            elif before in WITHOUT or after in FREE:
                taste.needs.others.append(text)
            elif key in PRAISE:
                taste.wants_favourites = True
            elif (liking := _liking(menu, key)).holding or liking.options:
                taste.likings.append(liking)
            else:
                unmet.append(text)
                taste.unmarked += diets
        if not (taste.likings or taste.needs.checkable or taste.needs.others or taste.wants_favourites):
            taste.unmarked = [" ".join(unmet)] if unmet else []
        return taste

    def allowed(self, menu: Menu, dishes: Sequence[Dish]) -> list[Dish]:
        disliked = {name for word in self.needs.others for key in keys(word) for name in _liking(menu, key).holding}
        dishes = fitting(menu, dishes, self.needs) if self.needs.checkable else dishes
        return [dish for dish in dishes if dish.name not in disliked]

    def options_for(self, dish: Dish) -> list[OptionId]:
        return list(dict.fromkeys(filter(None, (liking.option_on(dish) for liking in self.likings))))

    def fit(self, dish: Dish) -> tuple[int, int]:
        """How many of the words it meets, and how many of those as it comes."""
        own = sum(dish.name in liking.holding for liking in self.likings)
        return own + sum(bool(liking.option_on(dish)) for liking in self.likings), own


def _liking(menu: Menu, key: str) -> Liking:
    marked = {*menu.dish_names.holding(key), *(n for tag, names in menu.tagged.items() if key in tag for n in names)}
    holding, sections = {*marked, *menu.described.holding(key)}, menu.category_names.holding(key)
    if not sections and key not in MAINS:  # a deal "with any starter" is no starter
        holding.update(_by_description(menu).get(key, ()))
    for section in sections:
        names = {dish.name for dish in menu.categories[section]}
        if len(_heading(section)) == 1 or not names & holding:  # not all of "Rice and Noodles" is noodles
            marked |= names
    if key in MAINS and not sections:
        marked |= set(mains(menu))
    options = sorted(option for option in menu.option_names.holding(key) if menu.options[option].available)
    return Liking(marked, holding | marked, options)


@per_menu
def _by_description(menu: Menu) -> dict[str, set[str]]:
    names: dict[str, set[str]] = {}
    for dish in menu.dishes.values():
        for key in keys(dish.description):
            names.setdefault(key, set()).add(dish.name)
    return names


def _heading(section: str) -> list[str]:
    return [key for key in keys(section) if key not in FILLER]


def _is_minor(section: str) -> bool:
    """ "Soft Drinks" and "Side Dishes" are, but not "Oyster Sauce Dishes"."""
    heading = _heading(section)
    return bool(MINOR.intersection(keys(section)[-1:] if heading[1:] else heading))


@per_menu
def head_counts(menu: Menu) -> dict[str, int]:
    return {name: count for name, dish in menu.dishes.items() if (count := dish.head_count)}


@per_menu
def mains(menu: Menu) -> dict[str, int]:
    """The meals for one, each with its section's usual price. Prices tell them where a section's name does not."""
    single = [dish for dish in menu.dishes.values() if not dish.parts and head_counts(menu).get(dish.name, 1) == 1]
    minor = {section for section in menu.categories if _is_minor(section)}
    prices: dict[str, dict[str, int]] = {}
    for dish in [dish for dish in single if dish.category not in minor] or single:
        prices.setdefault(dish.category, {})[dish.name] = quote(menu, dish).amount
    ordered = sorted(price for section in prices.values() for price in section.values())
    least = ordered[len(ordered) * 3 // 4] / 2 if ordered else 0  # half of a dear dish, but not of the dearest
    usual = ((section, median_high(section.values())) for section in prices.values())
    return {name: mid for section, mid in usual for name, price in section.items() if min(price, mid) >= least}


def spread(dishes: Sequence[Dish]) -> dict[str, int]:
    """Each dish's place in its section. Sorting by it takes one from every section in turn."""
    seen: Counter[str] = Counter()
    places = {}
    for dish in dishes:
        places[dish.name] = seen[dish.category]
        seen[dish.category] += 1
    return places
