"""An owner makes deals and prices by size with no JSON, and sees what customers would pay. In Chromium."""

import re

import pytest
from playwright.sync_api import expect

from orderbot.owner import editing
from tests.support.pages import press, sees


@pytest.fixture
def editor(owner, shop):
    shop.load("oven.json")
    owner.get_by_role("link", name="Menu").click()
    sees(owner, "from £7.00")
    return owner


def fill(page, label, text):
    page.keyboard.press("Shift")
    box = page.get_by_role("dialog").get_by_label(label, exact=True).last
    box.fill(text)
    box.press("Enter")


def pick(page, label, name):
    page.get_by_role("combobox", name=label).last.click()
    page.keyboard.type(name)
    page.get_by_role("option", name=name, exact=True).click()
    page.keyboard.press("Tab")  # closes the list
    expect(page.get_by_role("listbox")).to_be_hidden()


def tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()


def shows_prices(page, text):
    expect(page.locator(".prices")).to_contain_text(text)


def type_in_cell(page, row, column, text):
    """The grid is a canvas, so its cells are reached by keys. The entry is left open."""
    grid = page.get_by_test_id("data-grid-canvas")
    grid.hover(force=True)
    grid.click(position={"x": 60, "y": 52 + 35 * row}, force=True)
    expect(page.get_by_test_id(f"glide-cell-1-{row}")).to_have_attribute("aria-selected", "true")
    for at in range(column):
        page.keyboard.press("ArrowRight")
        expect(page.get_by_test_id(f"glide-cell-{at + 2}-{row}")).to_have_attribute("aria-selected", "true")
    page.keyboard.press("Enter")
    page.locator(".gdg-input").fill(text)


def test_a_dish_gets_its_number_details_and_hours(editor, shop):
    editor.locator(".st-key-edit-Margherita button").click()
    shows_prices(editor, "With Anchovies on half£7.63£12.13")
    fill(editor, "Price (GBP)", "8,50")
    shows_prices(editor, "from £8.50")
    fill(editor, "Number on the menu", "C3")
    tab(editor, "Details")
    fill(editor, "Tags", "<b>new</b>, kids")
    fill(editor, "Pieces in a portion", "six")
    shows_prices(editor, "pieces: it must be a whole number")
    fill(editor, "Pieces in a portion", "6")
    fill(editor, "People it serves", "2")
    tab(editor, "When sold")
    editor.get_by_text("pickup", exact=True).click()
    fill(editor, "Friday", "5pm-11pm")
    sees(editor, "5:00pm-11:00pm")
    editor.get_by_label("Saturday").fill("all day")
    press(editor, "Save")
    sees(editor, "No. C3 · 6 pieces · serves 2 · <b>new</b>, kids · pickup only · limited hours")
    assert shop.shop.menu.dishes["Margherita"].hours == {"fri": ("17:00-23:00",), "sat": ("00:00-00:00",)}


def test_a_deal_is_made(editor, shop):
    press(editor, "Add a dish")
    fill(editor, "Name", "Duo")
    fill(editor, "Price (GBP)", "20")
    tab(editor, "Deal")
    press(editor, "Add a part")
    fill(editor, "Name of the part", "Pizza")
    fill(editor, "How many", "2")
    pick(editor, "Dishes or sections to choose from", "Any of Pizzas")
    shows_prices(editor, "from £20.00")
    pick(editor, "Options that are fixed and free", "Large")
    pick(editor, "Dishes that cost more", "Four Cheese")
    fill(editor, re.compile("Upcharge for Four Cheese"), "£1,50")
    shows_prices(editor, "Four Cheese+£1.50")
    pick(editor, "Unless it is swapped", "Four Cheese")
    shows_prices(editor, "On the menu£23.00")
    fill(editor, "More free options", "1")
    press(editor, "Add a part")
    shows_prices(editor, "part 2, name: it is empty")
    editor.keyboard.press("Shift")
    editor.get_by_role("button", name="Remove this part").last.click()
    shows_prices(editor, "£23.00")
    press(editor, "Save")
    sees(editor, "Saved Duo")
    assert [part.model_dump(mode="json") for part in shop.shop.menu.dishes["Duo"].parts] == [
        {
            "name": "Pizza",
            "count": 2,
            "from": ["Pizzas"],
            "default": "Four Cheese",
            "upcharges": {"Four Cheese": 150},
            "with": ["Large"],
            "free": 1,
        }
    ]


def test_untouched_parts_are_not_saved_and_follow_a_section(editor, shop):
    editor.get_by_text("Boxes", exact=True).click()
    editor.locator(".st-key-edit-Sofa-Box button").click()
    shows_prices(editor, "from £19.00")
    shop.change(editing.save_dish, "Soup", {"name": "Broth"})
    fill(editor, "Price (GBP)", "21")
    press(editor, "Save")
    sees(editor, "from £21.00")
    press(editor, "Rename a section")
    editor.get_by_label("New name").fill("Pies")
    press(editor, "Save")
    sees(editor, "Renamed Pizzas to Pies")
    assert [part.sources for part in shop.shop.menu.dishes["Sofa Box"].parts[:2]] == [
        ("Pies",),
        ("Dough Balls", "Broth"),
    ]


def test_a_group_gets_halves_free_choices_and_a_price_by_size(editor, shop):
    shop.change(editing.save_dish, "Margherita", {"option_groups": ["Base", "Sauces"]})
    tab(editor, "Options")
    editor.get_by_role("combobox", name="Option group").click()
    editor.get_by_role("option", name="Sauces").click()
    sees(editor, "Aioli")
    press(editor, "Edit this group")
    shows_prices(editor, "With Aioli and Aioli£7.60£11.60")
    fill(editor, "Free choices", "0")
    editor.get_by_text("may go on one half").click()
    shows_prices(editor, "With Aioli on half£7.30")
    type_in_cell(editor, 0, 0, "Mayo")
    editor.keyboard.press("Enter")
    shows_prices(editor, "With Mayo on half£7.30£11.30")
    pick(editor, "Sizes that change an option's price", "Large")
    expect(editor.locator("canvas th", has_text="With Large")).to_be_attached()
    type_in_cell(editor, 0, 2, "1.10")
    press(editor, "Save")
    sees(editor, "Large +£1.10")
    sauces = shop.shop.menu.groups["Sauces"]
    assert (sauces.halves, sauces.free, sauces.repeats) == (True, 0, True)
    assert [(option.name, option.price) for option in sauces.options] == [("Mayo", 60)]


def test_a_size_renamed_in_the_grid_is_followed(editor, shop):
    tab(editor, "Options")
    press(editor, "Edit this group")
    shows_prices(editor, "Large")
    type_in_cell(editor, 1, 0, "Family")
    editor.keyboard.press("Enter")
    shows_prices(editor, "Family")
    press(editor, "Save")
    sees(editor, "Saved Base")
    assert shop.shop.menu.dishes["Sofa Box"].parts[0].fixed == ("Family",)


def test_a_new_group_shows_its_prices_before_any_dish_has_it(editor, shop):
    tab(editor, "Options")
    press(editor, "Add an option group")
    fill(editor, "Name", "Oils")
    type_in_cell(editor, 0, 0, "Truffle")
    editor.keyboard.press("Enter")
    shows_prices(editor, "These options cost nothing")
    type_in_cell(editor, 0, 1, "2")
    editor.keyboard.press("Enter")
    shows_prices(editor, "With Truffle£2.00")
    press(editor, "Save")
    sees(editor, "Saved Oils")
    assert [(option.name, option.price) for option in shop.shop.menu.groups["Oils"].options] == [("Truffle", 200)]


def test_a_part_that_loses_its_dishes_loses_their_upcharges_and_options(editor, shop):
    editor.get_by_text("Boxes", exact=True).click()
    editor.locator(".st-key-edit-Sofa-Box button").click()
    tab(editor, "Deal")
    editor.get_by_role("button", name="Clear all").first.click()
    shows_prices(editor, "part 1, dishes to choose from: it needs at least 1")
    editor.keyboard.press("Shift")
    editor.get_by_role("combobox", name="Dishes or sections").first.click()
    editor.get_by_role("option", name="Any of Sides").click()
    editor.keyboard.press("Tab")
    shows_prices(editor, "1 × PizzaDough Balls or Soup")
    press(editor, "Save")
    sees(editor, "Saved Sofa Box")
    first = shop.shop.menu.dishes["Sofa Box"].parts[0]
    assert (first.sources, first.upcharges, first.fixed) == (("Sides",), {}, ())
