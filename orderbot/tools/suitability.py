"""Whether dishes suit a diet, or hold an allergen or an ingredient, as far as the owner's records say."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from orderbot.ordering import allergens
from orderbot.ordering.cart import Choice
from orderbot.ordering.menu import Dish, Menu, is_size
from orderbot.ordering.words import keys, listed

Need = Annotated[str, Field(max_length=200, description="An allergen, ingredient or diet")]
_DIETS = {"vegan": (), "vegetarian": ("vegan",), "pescatarian": ("vegetarian", "vegan"), "halal": (), "kosher": ()}


@dataclass
class Needs:
    diets: list[str]
    majors: list[str]  # allergens that dishes have a record of
    others: list[str]  # ingredients, of which no record is complete
    asks_for_record: bool = False  # "What allergens does it have?"

    @staticmethod
    def of(menu: Menu, text: str, allergies: Iterable[str] = ()) -> "Needs":
        diets = {keys(diet): diet for diet in (*menu.diets, *_DIETS)}
        needs = Needs([], [], [])
        for key, name in {keys(name): name for name in (*allergens.named_in(text), *allergies)}.items():
            diet = diets.get(key) or diets.get((*key, "free"))
            if key == ("allergen",):
                needs.asks_for_record = True
            elif allergens.majors(name):
                needs.majors.append(name)
            else:
                (needs.diets if diet else needs.others).append(diet or name)
        return needs

    @property
    def label(self) -> str:
        return listed([*self.diets, *([f"free of {listed(self.majors, most=40)}"] if self.majors else [])])


def fitting(menu: Menu, dishes: Iterable[Dish], needs: Needs) -> list[Dish]:
    """Those that meet all of the needs at once, as they come."""
    held, avoided = allergens.majors_by_dish(menu), frozenset().union(*map(allergens.majors, needs.majors))
    named = [menu.described.spanning(menu.spell(other)) for other in needs.others]
    holding = {name for hit in named if hit for name in (*hit.whole, *hit.part)}
    return [
        dish
        for dish in dishes
        if dish.name not in holding
        and held.get(dish.name, avoided).isdisjoint(avoided)
        and all(_fits(dish, diet) for diet in needs.diets)
    ]


def _fits(dish: Dish, diet: str) -> bool:
    return any(marked.lower() in (diet, *_DIETS.get(diet, ())) for marked in dish.diets)


def recorded_allergens(menu: Menu, dish: Dish, choices: Sequence[Choice]) -> str:
    own = "not recorded, so please ask the staff" if dish.allergens is None else listed(dish.allergens, most=40)
    options = (menu.options[choice.key] for choice in choices if choice.amount != "none")
    added = (f"{option.name} has {listed(option.allergens, most=40)}." for option in options if option.allergens)
    return " ".join([f"Allergens: {own or 'none'}.", *dict.fromkeys(added)])


def suitability(menu: Menu, dish: Dish, choices: Sequence[Choice], needs: Needs) -> str:
    verdicts = [_on_diet(dish, choices, diet) for diet in needs.diets]
    if avoided := [*needs.majors, *needs.others]:
        verdicts.append(_on_avoiding(menu, dish, choices, avoided))
    if needs.asks_for_record:
        verdicts.append(f"{dish.name}. {recorded_allergens(menu, dish, choices)}")
    return " ".join(verdicts)


def _on_diet(dish: Dish, choices: Sequence[Choice], diet: str) -> str:
    if not _fits(dish, diet):
        return f"{dish.name} is not marked as {diet}. Please ask the staff."
    added = [choice.name for choice in choices if choice.amount != "none" and not is_size(choice.group)]
    caution = f" For {listed(added)}, please ask the staff." if added else ""
    return f"{dish.name} is {diet}{', without extras' if dish.option_groups else ''}.{caution}"


def _on_avoiding(menu: Menu, dish: Dish, choices: Sequence[Choice], avoided: Sequence[str]) -> str:
    contains, unknown = allergens.check(menu, dish, choices, avoided)
    foods = listed(avoided, "or", most=40)
    if contains:
        return f"{dish.name} contains {listed(contains)}."
    if unknown:
        return f"{dish.name}: I have no record of whether there is {foods} in {listed(unknown)}. Please ask the staff."
    extras = (Choice(group=group.name, name=option.name) for group in menu.groups_of(dish) for option in group.options)
    risky = [extra.name for extra in extras if allergens.check(menu, dish, [extra], avoided).contains]
    caution = f" Avoid adding {listed(risky, 'or')}." if risky else ""
    return (
        f"{dish.name} has no {foods} by our records{', without extras' if risky else ''}. "
        f"{recorded_allergens(menu, dish, choices)}{caution}"
    )
