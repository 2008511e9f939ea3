"""Put code's own facts beside a model's words."""

from collections.abc import Sequence

from orderbot.ordering import allergens
from orderbot.ordering.outcome import Said, Sentences, Signal
from orderbot.tools.checkout import NotPlaced
from orderbot.tools.descriptions import Costs, Fact, on_sale, price_of, warning_for
from orderbot.tools.placed import get_order
from orderbot.tools.records import recorded_allergens
from orderbot.tools.registry import Outcomes, tool
from orderbot.tools.review import show_only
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


@tool("in_person", read_only=True)
def get_standing(visit: Visit) -> Outcomes:
    """Say what has become of this visit's order, and what is in the cart, without reading it back."""
    if visit.own_orders:
        yield from get_order(visit)
    if visit.state.cart.lines:
        summary, warnings = show_only(visit)
        yield from filter(None, (summary, *warnings, NotPlaced("not_yet")))
    elif not (visit.own_orders or visit.state.questions):
        yield NotPlaced("empty")
