"""Numbers, tags, prices by size and deals, in menu JSON and in spreadsheets."""

import json

import pytest

from orderbot.menu_files import read_file
from orderbot.menu_files.document import write_json
from orderbot.ordering.refusal import Refusal
from orderbot.owner import editing
from tests.support.shops import DATA
from tests.test_menu_spreadsheets import doubted, read, sections, sizes, workbook

EVERY_DISH = "Name,Price\nMargherita,8\nFour Cheese,9\nDough Balls,3\nSoup,4\nOrangeade,2\n"


@pytest.fixture
def oven(sample):
    sample.load("oven.json")
    return sample


def exported(counter):
    return write_json(counter.shop.menu, counter.shop.rules)


def with_part(**part):
    deal = {"name": "Box", "price": 5, "parts": [{"name": "Drink", "from": ["Iced Tea"], **part}]}
    return json.dumps({"items": [{"name": "Iced Tea", "price": 2}, deal]}).encode()


def test_an_export_has_all_that_was_imported_and_no_empty_rare_keys(oven):
    given, written = json.loads((DATA / "oven.json").read_text()), json.loads(exported(oven))
    assert all(item.items() <= out.items() for item, out in zip(given["items"], written["items"], strict=True))
    toppings = written["option_groups"][1]
    assert toppings["halves"] and toppings["options"][0]["prices"] == {"Nine-Inch": "1.25", "Large": "2.25"}
    assert not {"parts", "hours", "free", "prices"} & {*written["items"][0], *toppings, *toppings["options"][1]}
    assert oven.load("menu.json", exported(oven).encode()).changes == []


def test_an_export_clears_what_no_dish_in_it_has(takeaway):
    before, group = exported(takeaway), takeaway.shop.menu.groups["Extras"]
    takeaway.change(editing.save_dish, "Tea", {"code": "9", "parts": [{"name": "Cup", "from": ["Water"]}]})
    rows = [{"name": option.name} for option in group.options]
    takeaway.change(editing.save_group, "Extras", {"halves": True, "options": rows})
    planned = takeaway.load("menu.json", before.encode())
    assert planned.changes == ["Changed: Tea: number and parts", "Changed: Extras: halves"]
    assert exported(takeaway) == before


def test_other_json_keeps_the_keys_that_it_never_uses(oven):
    group = {"name": "Toppings", "options": [{"name": "Anchovies", "price": 1}]}
    items = [{"name": "Margherita", "price": 8}]
    oven.load("menu.json", json.dumps({"items": items, "option_groups": [group]}).encode())
    menu = oven.shop.menu
    assert [dish.code for dish in menu.dishes.values()] == ["1"]
    assert menu.groups["Toppings"].halves and menu.groups["Toppings"].options[0].prices["Large"] == 225


def test_a_kept_default_cannot_make_a_group_impossible(sample):
    def load(most, **more):
        group = {"name": "Top", "max": most, "options": [{"name": name, **more} for name in "AB"]}
        sample.load("m.json", json.dumps({"items": [{"name": "Pie", "price": 1}], "option_groups": [group]}).encode())

    load(2, default=True)
    with pytest.raises(Refusal, match="maximum of Top"):
        load(1)


def test_a_part_may_have_nulls_loose_keys_and_unknown_ones(sample):
    data = with_part(count=None, default=None, free=None, Upcharges={"Iced Tea": 1}, pick=2, **{"with": None})
    planned = sample.load("menu.json", data)
    assert planned.left_out == ['The key "pick": not part of menu JSON']
    assert planned.menu.dishes["Box"].parts[0].upcharges == {"Iced Tea": 100}
    assert "New: Box, $5.00, in Dishes. Parts: 1 × Drink" in planned.changes


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ({"from": "Iced Tea"}, 'Item 2 ("Box"): part 1, dishes to choose from: it must be a list'),
        ({"from": None}, "part 1, dishes to choose from: it is missing"),
        ({"from": []}, "part 1, dishes to choose from: it needs at least 1"),
        ({"count": 0}, "part 1, how many: it must be at least 1"),
        ({"with": [3]}, "part 1, fixed options, entry 1: it must be text"),
        ({"upcharges": {"Iced Tea": "x"}}, 'part 1, upcharges, "Iced Tea": "x" is not an amount'),
        ({"upcharges": {"": 1}}, 'part 1, upcharges, "", name: it is empty'),
        ({"from": ["Iced Tee"]}, 'is from "Iced Tee", which is no dish or section'),
    ],
)
def test_a_bad_part_is_refused_in_the_owners_words(sample, part, cause):
    with pytest.raises(Refusal) as refusal:
        sample.load("menu.json", with_part(**part))
    assert cause in str(refusal.value)


def test_another_currency_keeps_every_figure(oven):
    oven.set_rules(currency="KWD")
    menu = oven.shop.menu
    assert menu.dishes["Sofa Box"].parts[0].upcharges == {"Four Cheese": 1500}
    assert menu.groups["Toppings"].options[0].prices == {"Nine-Inch": 1250, "Large": 2250}
    with pytest.raises(Refusal, match="first fix this price"):
        oven.set_rules(currency="JPY")


@pytest.mark.parametrize("more", ["", "Sofa Box,19"])
def test_a_spreadsheet_keeps_a_deal_whole(oven, more):
    deal = oven.shop.menu.dishes["Sofa Box"].model_dump()
    planned = oven.load("menu.csv", (EVERY_DISH + more).encode())
    assert oven.shop.menu.dishes["Sofa Box"].model_dump() == deal
    assert any("stay on sale: Sofa Box" in doubt for doubt in planned.doubts) == (not more)


def test_a_spreadsheet_that_would_break_a_deal_is_refused(oven):
    with pytest.raises(Refusal, match=r'Side of Sofa Box is from "Soup".*put that in the file, or change them first'):
        oven.load("menu.csv", EVERY_DISH.replace("Soup", "Broth").encode())


def test_a_spreadsheets_sizes_replace_those_that_were_entered(oven):
    rows = EVERY_DISH.replace("Price", "Price,Small,Large").replace("Orangeade,2", "Orangeade,,2.00,3.00")
    assert oven.load("menu.csv", rows.encode()).menu.dishes["Orangeade"].option_groups == ("Size (Orangeade)",)


@pytest.mark.parametrize("header", ["No.", "#", "Number", "Code", "Dish no", "Item #", "Nr", "Menu number", "Nº"])
def test_numbers_as_people_type_them(header):
    typed = ["46", "47.0", "48.", "C3", "12a", "#5", "No. 6", "N7", "B", "-", ""]
    incoming = read(" | ".join([f"{header},Dish,Price", *(f"{code},Dish {at},2" for at, code in enumerate(typed))]))
    assert [dish.code for dish in incoming.dishes] == ["46", "47", "48", "C3", "12a", "5", "6", "N7", "B", "", ""]
    assert incoming.doubts == []


def test_numbers_tags_and_serves_beside_a_price_for_each_size():
    rows = [
        ("No.", "Dish", "Small", "Large", "Tags", "Serves"),
        ("CURRIES",),
        (46, "Korma", 8, 11.5, "popular, kids", 4),
        (47.0, "Madras", 9, None, "spicy", "2-3"),
        (None, "Sides"),
        ("C3", "Rice", 2, 3, None, "Serves 4"),
    ]
    incoming = read_file("menu.xlsx", workbook(Menu=rows), "USD")
    assert [(dish.code, dish.category, dish.tags, dish.serves) for dish in incoming.dishes] == [
        ("46", "CURRIES", ("popular", "kids"), 4),
        ("47", "CURRIES", ("spicy",), 2),
        ("C3", "Sides", (), 4),
    ]
    assert sizes(incoming)["Size (Korma)"] == {"Small": 0, "Large": 350} and incoming.doubts == []


@pytest.mark.parametrize(
    "text",
    [
        *(f"{header},Name,Price | 46,Tea,2" for header in ("SKU", "PLU", "ID", "Item code", "S.No")),
        "Code,Name,Price | 5012345678900,Tea,2",
        "Code,Name,Price | VG,Tea,2",
        "Token,Code,Item Name,Price | A,46,Tea,2",
    ],
)
def test_a_stock_code_is_no_number(text):
    assert "code" not in read(text).dishes[0].model_fields_set


def test_a_size_that_few_dishes_come_in_is_still_read():
    incoming = read("Name,Small,Large | Pie,8.50E+00,11 | Stew,-,9 | Soup,n/a,5 | Crab,#REF!,20")
    assert sizes(incoming) == {"Size (Pie)": {"Small": 0, "Large": 250}}
    assert incoming.left_out == ["Crab (Small): no fixed price"]


def test_the_owner_may_choose_any_column_as_the_number():
    assert read("PLU,Name,Price | 40011,Tea,2", choices=[("code", "PLU")]).dishes[0].code == "40011"


def test_a_row_counter_is_doubted_and_hides_no_heading():
    incoming = read("#,Name,Price | 1,Starters, | 2,Soup,4 | 3,Mains, | 4,Pie,9 | 5,, | 6,,")
    assert sections(incoming) == {"Soup": "Starters", "Pie": "Mains"}
    assert len(incoming.doubts) == 1 and doubted(incoming, "only counts the rows")
    assert read("Dish no,Name,Price | 1,Soup,4 | 2,Pie,9").doubts == []


def test_a_numbered_row_with_no_price_is_no_heading_where_headings_have_no_number():
    incoming = read("No,Name,Price | ,Mains, | 4,Pie,9 | 5,Lobster, | C6,, | 7,Stew,8")
    assert sections(incoming) == {"Pie": "Mains", "Stew": "Mains"} and "Lobster: no price" in incoming.left_out


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Name,Price,Serves | Pie,9,a family", '"a family" is not read'),
        ("Name,Price,Serves | Pie,9,02-Mar", '"02-Mar" is not read'),
        ("No,Name,Price | 4,Pie,9 | new,Stew,8", '"new" is not read'),
        ("No,Name,Size,Price | 4a,Pie,Small,9 | 4b,Pie,Large,12", 'it is 4a, not "4b"'),
        ("No,Name,Price | 4,Pie,9 | 4,Stew,8", "Pie and Stew have the same number, 4"),
    ],
)
def test_what_cannot_be_read_is_doubted(sample, text, doubt):
    assert doubted(sample.load("menu.csv", text.replace(" | ", "\n").encode()), doubt)
