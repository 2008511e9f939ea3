"""On generated menus: a bill is the sum of its tree, and no allergen in the tree is lost."""

from math import ceil

from hypothesis import given, settings
from hypothesis import strategies as st

from orderbot.ordering import allergens
from orderbot.ordering.bill import Bill, make_bill
from orderbot.ordering.dishes import Dish, Group, Option, Part
from orderbot.ordering.editing.editor import Editor
from orderbot.ordering.items import Item, PartItem, Pick
from orderbot.ordering.menu import Menu
from orderbot.ordering.rules import Rules
from orderbot.ordering.state import State
from orderbot.ordering.stock import Stock
from tests.support.shops import FRIDAY_EVENING

ALLERGENS = ["peanuts", "egg", "fish", "sesame"]
OPTIONS = {"Size": ["Small", "Large"], "Top": ["Kale", "Leek", "Corn"], "Pot": ["Relish", "Salsa"]}
DISHES = ["Flan", "Pie", "Wrap"]
PRICES, RECORDS = st.integers(0, 999), st.lists(st.sampled_from(ALLERGENS), max_size=2, unique=True)
OFTEN = st.sampled_from([True, True, True, True, False])


@st.composite
def groups(draw, name):
    by_size = st.just({}) if name == "Size" else st.dictionaries(st.sampled_from(OPTIONS["Size"]), PRICES)
    fields = {"price": PRICES, "prices": by_size, "allergens": RECORDS, "available": OFTEN}
    options = [Option(name=option, **draw(st.fixed_dictionaries(fields))) for option in OPTIONS[name]]
    options[0] = options[0].model_copy(update={"default": draw(st.booleans())})
    if name == "Size":
        return Group(name=name, min=1, max=1, options=options)
    rules = {"halves": st.booleans(), "repeats": st.booleans(), "free": st.integers(0, 2), "min": st.integers(0, 1)}
    return Group(
        name=name, max=draw(st.sampled_from([None, 1, 4])), options=options, **draw(st.fixed_dictionaries(rules))
    )


@st.composite
def parts(draw):
    sources = draw(st.lists(st.sampled_from(DISHES), min_size=1, unique=True))
    return Part(
        name="Course",
        count=draw(st.integers(1, 2)),
        sources=sources,
        default=draw(st.sampled_from([None, *sources])),
        upcharges=draw(st.dictionaries(st.sampled_from(sources), PRICES)),
        fixed=draw(st.lists(st.sampled_from(["Large", "Kale"]), unique=True)),
        free=draw(st.integers(0, 2)),
    )


@st.composite
def menus(draw):
    fields = st.fixed_dictionaries({"price": PRICES, "allergens": RECORDS})
    dishes = [Dish(name=name, option_groups=list(OPTIONS), available=draw(OFTEN), **draw(fields)) for name in DISHES]
    deal = Dish(name="Deal", price=draw(PRICES), parts=draw(st.lists(parts(), min_size=1, max_size=3)))
    return Menu([*dishes, deal], [draw(groups(name)) for name in OPTIONS])


PICKS = st.lists(
    st.builds(
        Pick,
        name=st.sampled_from([name for names in OPTIONS.values() for name in names]),
        amount=st.sampled_from(["regular", "regular", "extra", "light", "none"]),
        side=st.sampled_from([None, None, "left", "right"]),
        count=st.sampled_from([None, None, 1, 2]),
    ),
    max_size=4,
)
PARTS = st.lists(st.builds(PartItem, name=st.sampled_from(DISHES), options=PICKS), max_size=3)
ITEMS = st.builds(Item, name=st.sampled_from(DISHES), quantity=st.integers(1, 3), options=PICKS) | st.builds(
    Item, name=st.just("Deal"), quantity=st.integers(1, 2), options=PICKS, parts=PARTS
)


@st.composite
def carts(draw):
    """With every question answered."""
    editor = Editor(Stock(draw(menus()), Rules(), FRIDAY_EVENING), State())
    editor.add(draw(st.lists(ITEMS, min_size=1, max_size=3)))
    for _ in range(200):
        if editor.state.questions:
            editor.answer(draw(st.sampled_from(editor.state.questions[0].candidates)))
    assert not editor.state.questions
    return editor.stock, editor.state.cart.lines


def options_cost(menu, line, part=None):
    """Worked out afresh, a portion at a time."""
    size = next(choice.name for choice in line.taken if choice.group == "Size")
    charged, fixed = [], list(part.fixed if part else ())
    for group in menu.groups.values():
        portions = []
        for choice in (choice for choice in line.taken if choice.group == group.name):
            option = menu.options[choice.key]
            price = option.prices.get(size, option.price)
            own = [ceil(price / 2) if choice.side else price] * choice.count * (2 if choice.amount == "extra" else 1)
            portions += own[choice.name in fixed :]
        charged += sorted(filter(None, portions))[group.free :]
    return sum(sorted(charged)[part.free if part else 0 :])


@settings(max_examples=150)
@given(carts())
def test_a_bill_is_the_sum_of_its_tree(cart):
    stock, lines = cart
    menu, bill = stock.menu, make_bill(lines, stock.menu, stock.rules, "pickup")
    for line in bill.lines:
        dish = menu.dishes[line.dish]
        for part in line.parts:
            terms = dish.parts[part.slot]
            assert part.unit_price == terms.upcharges.get(part.dish, 0) + options_cost(menu, part, terms)
        inside = sum(part.total for part in line.parts) if dish.parts else options_cost(menu, line)
        assert line.total == (dish.price + inside) * line.quantity
    assert bill.total == sum(line.total for line in bill.lines)
    assert Bill.model_validate_json(bill.model_dump_json()) == bill


@settings(max_examples=150)
@given(carts())
def test_no_allergen_of_a_part_or_a_half_is_lost(cart):
    stock, lines = cart
    for line in lines:
        inside = [stock.menu.dishes[each.dish] for each in line.parts or [line]]
        inside += [stock.menu.options[choice.key] for each in line.parts or [line] for choice in each.taken]
        warned = {each.allergy: type(each) for each in allergens.warnings(stock.menu, line, ALLERGENS)}
        assert set(warned) == {name for thing in inside for name in thing.allergens}
        assert all(issubclass(kind, allergens.Contains) for kind in warned.values())


@settings(max_examples=150)
@given(carts())
def test_a_line_fits_its_menu_and_can_be_made_again(cart):
    stock, lines = cart
    again = Editor(stock, State())
    for line in lines:
        assert stock.can_make(line)
        again.add_again(line)
    assert [(line.quantity, line.recipe) for line in again.state.cart.lines] == [(e.quantity, e.recipe) for e in lines]
