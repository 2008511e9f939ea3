"""Deals and prices by size follow the owner's edits, and the owner is shown what customers pay."""

import pytest

from orderbot.ordering.refusal import Conflict, Refusal
from orderbot.owner import editing, price_list


@pytest.fixture
def oven(sample):
    sample.load("oven.json")
    return sample


def parts(oven):
    return oven.shop.menu.dishes["Sofa Box"].parts


def anchovies(oven):
    return oven.shop.menu.groups["Toppings"].options[0].prices


def test_parts_follow_a_renamed_dish(oven):
    oven.change(editing.save_dish, "Dough Balls", {"name": "Knots"})
    oven.change(editing.save_dish, "Four Cheese", {"name": "Quattro"})
    pizza, side, _ = parts(oven)
    assert (side.sources, side.default, pizza.upcharges) == (("Knots", "Soup"), "Knots", {"Quattro": 150})


def test_parts_follow_a_renamed_section(oven):
    oven.change(editing.rename_section, "Pizzas", "Pies")
    assert parts(oven)[0].sources == ("Pies",) and len(oven.shop.menu.categories["Pies"]) == 2


@pytest.mark.parametrize(
    "edit",
    [
        (editing.rename_section, "Pizzas", "Sides"),
        (editing.rename_section, "Pizzas", "Soup"),
        (editing.save_dish, "Soup", {"name": "Pizzas"}),
    ],
)
def test_a_part_offers_the_same_dishes_when_its_section_is_merged_or_hidden_by_a_dish(oven, edit):
    oven.change(*edit)
    assert parts(oven)[0].sources == ("Margherita", "Four Cheese")


def test_a_deleted_dish_leaves_its_parts_unless_it_is_the_last(oven):
    for name in ("Dough Balls", "Four Cheese"):
        oven.change(editing.save_dish, name, None)
    pizza, side, _ = parts(oven)
    assert (side.sources, side.default, pizza.upcharges) == (("Soup",), None, {})
    for name, part in (("Soup", "Side"), ("Margherita", "Pizza")):
        with pytest.raises(Refusal, match=f"the part {part} of Sofa Box would have no dish left"):
            oven.change(editing.save_dish, name, None)


def test_a_dish_with_an_upcharge_cannot_slip_out_of_its_section(oven):
    with pytest.raises(Refusal, match='Pizza of Sofa Box names "Four Cheese"'):
        oven.change(editing.save_dish, "Four Cheese", {"category": "Sides"})


def test_a_renamed_option_is_followed_only_where_its_own_group_is_meant(oven):
    rows = [{"name": "Nine-Inch"}, {"was": "Large", "name": "Family"}]
    oven.change(editing.save_group, "Base", {"name": "Crust", "options": rows})
    assert [part.fixed for part in parts(oven)] == [("Family",), (), ("Large",)]
    assert anchovies(oven) == {"Nine-Inch": 125, "Family": 225}
    assert oven.shop.menu.groups["Crust"].options[1].price == 400


def test_a_part_keeps_both_names_when_its_dishes_have_both(oven):
    either = {"name": "Any", "from": ["Margherita", "Orangeade"], "with": ["Large"]}
    oven.change(editing.save_dish, "Sofa Box", {"parts": [either]})
    oven.change(editing.save_group, "Cup Size", {"options": [{"name": "Small"}, {"was": "Large", "name": "Pint"}]})
    assert parts(oven)[0].fixed == ("Large", "Pint") and "Large" in anchovies(oven)


@pytest.mark.parametrize(("fields", "prices"), [({"options": [{"name": "Nine-Inch"}]}, {"Nine-Inch": 125}), (None, {})])
def test_a_deleted_option_is_dropped(oven, fields, prices):
    oven.change(editing.save_group, "Base", fields)
    assert [part.fixed for part in parts(oven)] == [(), (), ("Large",)] and anchovies(oven) == prices


def test_parts_are_not_saved_over_a_rename_that_they_followed(sample):
    opened, fields = sample.shop.menu.dishes["Jade Banquet"], {"parts": [{"name": "Tea", "from": ["Drinks"]}]}
    sample.change(editing.save_dish, "Mapo Tofu", {"name": "Tofu Pot"})
    with pytest.raises(Conflict, match="the parts of Jade Banquet"):
        sample.change(editing.save_dish, "Jade Banquet", fields, opened)
    sample.change(editing.save_dish, "Tofu Pot", {"name": "Mapo Tofu"})
    sample.change(editing.save_dish, "Jade Banquet", fields, opened)


def test_the_prices_that_the_owner_is_shown(oven):
    menu, rules = oven.shop.menu, oven.shop.rules

    def options(name):
        return price_list.option_table(menu, menu.dishes[name], menu.groups_of(menu.dishes[name]), rules)

    assert options("Margherita") == [
        ["", "Nine-Inch", "Large"],
        ["As it comes", "£7.00", "£11.00"],
        ["With Anchovies", "£8.25", "£13.25"],
        ["With Anchovies on half", "£7.63", "£12.13"],
    ]
    assert options("Dough Balls")[2:] == [["With Aioli", "£3.50"], ["With Aioli and Aioli", "£4.10"]]
    assert options("Soup") == []
    assert price_list.part_table(menu, menu.dishes["Sofa Box"], rules)[1:] == [
        ["1 × Pizza", "Margherita", "included"],
        ["1 × Pizza", "Four Cheese", "+£1.50"],
        ["1 × Side", "Dough Balls or Soup", "included"],
        ["2 × Drink", "Orangeade", "included"],
    ]
