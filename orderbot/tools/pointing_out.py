"""Put code's own facts beside the dishes that a model speaks of."""

from collections.abc import Sequence

from orderbot.ordering import allergens
from orderbot.ordering.outcome import Said, Sentences, Signal
from orderbot.tools.descriptions import Costs, Fact, on_sale, price_of, warning_for
from orderbot.tools.records import recorded_allergens
from orderbot.tools.registry import Outcomes, tool
from orderbot.tools.visit import Visit
from orderbot.tools.warnings import WarnedOf


class OnOffer(Signal):
    dishes: Sequence[str]

    @property
    def answers(self) -> Sequence[Said]:
        return self.dishes


@tool("in_person", read_only=True)
def point_out(visit: Visit, dishes: list[str], with_records: bool = False) -> Outcomes:
    """Warn of each dish that cannot be had or holds an allergen of the customer's, or give all that is on record."""
    menu, in_cart = visit.menu, {line.dish for line in visit.state.cart.lines}
    named = [menu.dishes[name] for name in dishes if name in menu.dishes]
    visit.state.discussed = list(dict.fromkeys([*visit.state.discussed, *(dish.name for dish in named)]))
    for dish in named:
        warning = warning_for(visit, dish)
        if with_records:
            cost = Costs(on_sale(visit, dish), dish.name, price_of(menu, visit.rules, dish), "")
            record = recorded_allergens(menu, allergens.as_it_comes(menu, dish))
            yield Sentences([cost, record, Fact("diets", dish.diets) if dish.diets else None, warning])
        else:
            yield from filter(None, [visit.stock.why_not(dish)])
            yield from [WarnedOf([dish.name], Sentences(warning.warnings))] if warning else ()
    yield OnOffer([dish.name for dish in named if dish.name not in in_cart and not visit.stock.why_not(dish)])
