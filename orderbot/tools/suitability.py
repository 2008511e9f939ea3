"""Whether dishes suit a diet, or hold an allergen or an ingredient, as far as the owner's records say."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from orderbot.ordering import allergens
from orderbot.ordering.cart import Choice, Line
from orderbot.ordering.dishes import Dish, is_size
from orderbot.ordering.items import described
from orderbot.ordering.menu import Menu
from orderbot.ordering.outcome import Outcome, Said, Sentences
from orderbot.ordering.words import keys
from orderbot.tools.records import AskStaffAbout, recorded_allergens
from orderbot.tools.registry import Text

Need = Annotated[Text, described("Allergens, ingredients or diets, in English", '"peanuts, vegan"')]
_DIETS = {"vegan": (), "vegetarian": ("vegan",), "pescatarian": ("vegetarian", "vegan"), "halal": (), "kosher": ()}


class Without(Outcome):
    allergens: Sequence[str]


class RecordOf(Outcome):
    dish: str
    record: Outcome


class OnDiet(Outcome):
    variant: Literal["unmarked", "suits", "suits_plain"]
    dish: str
    diet: str
    caution: Outcome | None = None


class DishContains(Outcome):
    dish: str
    foods: Sequence[str]


class DealContains(DishContains):
    parts: Sequence[str]


class NoRecordOf(Outcome):
    dish: str
    foods: Sequence[str]
    things: Sequence[str]


class FreeOf(Outcome):
    variant: Literal["always", "plain"]
    dish: str
    foods: Sequence[str]
    record: Outcome
    risky: Sequence[str]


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
    def checkable(self) -> list[Said]:
        return [*self.diets, *([Without(self.majors)] if self.majors else [])]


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
        and all(_suits(menu, allergens.as_it_comes(menu, dish), diet) for diet in needs.diets)
    ]


def _is_marked(dish: Dish, diet: str) -> bool:
    return any(marked.lower() in (diet, *_DIETS.get(diet, ())) for marked in dish.diets)


def _suits(menu: Menu, line: Line, diet: str) -> bool:
    by_parts = line.parts and all(_suits(menu, part, diet) for part in line.parts)
    return _is_marked(menu.dishes[line.dish], diet) or bool(by_parts)


def suitability(menu: Menu, line: Line, needs: Needs) -> Outcome:
    verdicts = [_on_diet(menu, line, diet) for diet in needs.diets]
    if avoided := [*needs.majors, *needs.others]:
        verdicts.append(_on_avoiding(menu, line, avoided))
    if needs.asks_for_record:
        verdicts.append(RecordOf(line.dish, recorded_allergens(menu, line)))
    return Sentences(verdicts)


def _on_diet(menu: Menu, line: Line, diet: str) -> Outcome:
    if not _suits(menu, line, diet):
        return OnDiet("unmarked", line.dish, diet)
    unsure = [part.dish for part in line.parts if not _suits(menu, part, diet)]
    unsure += [choice.name for each in line.walk() for choice in each.taken if not is_size(choice.group)]
    has_extras = any(menu.dishes[each.dish].option_groups for each in line.walk())
    caution = AskStaffAbout(list(dict.fromkeys(unsure))) if unsure else None
    return OnDiet("suits_plain" if has_extras else "suits", line.dish, diet, caution)


def _on_avoiding(menu: Menu, line: Line, avoided: Sequence[str]) -> Outcome:
    contains, unknown, parts = allergens.check(menu, line, avoided)
    if contains:
        return DealContains(line.dish, contains, parts) if parts else DishContains(line.dish, contains)
    if unknown:
        return NoRecordOf(line.dish, avoided, unknown)
    risky = list(dict.fromkeys(_risky_additions(menu, line, avoided)))
    return FreeOf("plain" if risky else "always", line.dish, avoided, recorded_allergens(menu, line), risky)


def _risky_additions(menu: Menu, line: Line, avoided: Sequence[str]) -> Iterator[str]:
    """The options that could go on it, and the dishes that could be swapped into it."""
    dish = menu.dishes[line.dish]
    for each in {each.option_groups: each for each in (menu.dishes[part.dish] for part in line.walk())}.values():
        for key in menu.options_of(each):
            with_it = Line(dish=each.name, quantity=1, choices=(Choice(group=key.group, name=key.name),))
            yield from [key.name] if allergens.check(menu, with_it, avoided).contains else ()
    for name, part in menu.offered_in(dish).items():
        yield from [name] if any(allergens.check(menu, allergens.as_it_comes(menu, part), avoided)) else ()
