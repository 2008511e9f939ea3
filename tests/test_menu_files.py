import csv
import json
from io import BytesIO, StringIO

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from orderbot.menu_files import importing, read_file
from orderbot.menu_files.document import write_json
from orderbot.ordering.refusal import Conflict, Refusal
from orderbot.owner import editing
from orderbot.owner.orders_csv import export_orders
from orderbot.tools.calls import Call
from tests.support.shops import DATA

PLAIN = (DATA / "plain.csv").read_text(encoding="utf-8")
FOUR = [
    ("Spring Roll", 235, ("gluten",)),
    ("Crème Caramel", 550, ("egg", "milk")),
    ("Banquet for Forty", 125000, None),
    ("Jasmine Tea", 200, ()),
]


def rows(dishes):
    return [(dish.name, dish.price, dish.allergens) for dish in dishes]


def options(menu, dish):
    return [(g.label, g.min, g.max, [(o.name, o.price) for o in g.options]) for g in menu.groups_of(menu.dishes[dish])]


@pytest.mark.parametrize(("name", "warned"), [("plain.csv", False), ("typed-by-owner.csv", True)])
def test_an_owners_list(sample, name, warned):
    planned = sample.load(name)
    assert rows(sample.shop.menu.dishes.values()) == FOUR
    assert any("€" in notice and "USD" in notice for notice in planned.notices) == warned


def test_square(sample):
    planned, menu = sample.load("square-catalog.csv"), sample.shop.menu
    assert [(d.name, d.price, d.category, d.available) for d in menu.dishes.values()] == [
        ("Pho Bò", 1350, "SOUPS", True),
        ("Summer Rolls (2 Pieces)", 625, "Starters", True),
        ("Iced Coffee", 400, "Drinks", True),
        ("Salt&Pepper Squid", 1100, "Dishes", False),
    ]
    assert options(menu, "Iced Coffee") == [("Size", 1, 1, [("Small", 0), ("Large", 125)])]
    assert planned.left_out == ["Staff Meal: hidden", "Old Special: archived", "Catch of the Day: no fixed price"]
    assert "still to fill in" in planned.notices[0]
    assert sample.say("2 x summer rolls, pho bo and a large iced coffee").cart.total == "31.25"


def test_clover(sample):
    planned, menu = sample.load("clover-inventory.xlsx"), sample.shop.menu
    assert rows(menu.dishes.values()) == [("Bagel", 350, None), ("Orange Juice", 425, None)]
    assert options(menu, "Bagel") == [
        ("Bread", 1, 1, [("Plain", 0), ("Sesame", 0)]),
        ("Spreads", 0, None, [("Butter", 0), ("Cream Cheese", 125)]),
    ]
    assert "Gift Bag: hidden" in planned.left_out


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode("utf-16"),
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace("\n", "\r").encode("cp1252"),
        f"sep=,\nOur menu\n\n{PLAIN}\n,,,,\nTotal,,1259.85,,\n".encode(),
        PLAIN.replace("name,category,price", " Item , SECTION ,Price ($)")
        .replace("2.35", "$2.35")
        .replace("1250.00", '"1,250"')
        .encode(),
    ],
)
def test_a_file_as_people_save_it(data):
    assert rows(read_file("menu.csv", data, "USD").dishes) == FOUR


def test_an_accent_at_the_end_of_a_long_file():
    data = "name,price\n" + "".join(f"Dish with rather a long name {n},1\n" for n in range(9000)) + "Crème brûlée,2\n"
    assert read_file("menu.csv", data.encode(), "USD").dishes[-1].name == "Crème brûlée"


def test_a_workbook_with_a_sheet_for_each_section():
    book = openpyxl.Workbook()
    for title, dish in (("Soups", ("Broth", 0.1 + 0.2)), ("Cakes", ("Tart", "4,50"))):
        for row in (("Our menu",), (), ("Dish", "Price"), dish):
            (book[title] if title in book else book.create_sheet(title)).append(row)
    book.save(saved := BytesIO())
    dishes = read_file("menu.xlsx", saved.getvalue(), "USD").dishes
    assert [(dish.category, dish.name, dish.price) for dish in dishes] == [
        ("Soups", "Broth", 30),
        ("Cakes", "Tart", 450),
    ]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("m.csv", "name,price\nA,1\nB,cheap", 'Row 3 ("B"): "cheap" is not one price'),
        ("m.csv", "name,price\nA,-2.00", "Row 2"),
        ("m.csv", "name,price\nA,2.00/3.50", "not one price"),
        ("m.csv", "name,price\nA,12 50", "not one price"),
        ("m.csv", "name,price\nA,5/kg", "not one price"),
        ("m.csv", 'name,price,description\nA,5,"12 inch\nB,6,', "quotation mark"),
        ("m.csv", "name,price\nA,Rs .50", "not one price"),
        ("m.csv", "name,price\nA,12oz", "not one price"),
        ("m.csv", "name,price\nA,from 5", "not one price"),
        ("m.csv", "name,price\nA,+1.50", "not one price"),
        ("m.csv", "name,price\nA,(5.00)", "not one price"),
        ("m.csv", "name,price\nA,5²", "not one price"),
        ("m.csv", "name,price\nA,1.2.3", "not one price"),
        ("m.csv", "name,price\n,5", "a price but no name"),
        ("m.csv", "name,price\nA,1.250", "thousands or decimals"),
        ("m.csv", "name,price\nA,1.5\nB,1.255", "more decimals"),
        ("m.csv", "name,price\nA,2,35", "more cells than the header"),
        ("m.csv", "name,price\nA,1\na,2", "also in row 2"),
        ("m.csv", "name,price,price\nA,1,2", "two columns"),
        ("m.csv", "A,1\nB,2", "No header row"),
        ("m.csv", "name,price\n" + "".join(f"D{n},1\n" for n in range(10_001)), "10,000 dishes"),
        ("m.csv", " " * (10 * 2**20 + 1), "10 MB"),
        ("m.xlsx", "not a workbook", "workbook"),
        ("m.pdf", "", ".csv, .xlsx or .json"),
        ("m.json", '{"items": [{"name": "A"}]}', 'Item 1 ("A"): price'),
        ("m.json", '{"items": [{"name": "A", "price": 1, "option_groups": ["X"]}]}', 'group "X"'),
        ("m.json", '{"items": [{"name": "A", "price": 1}], "restaurant": {"time_zone": "Mars"}}', "time zone"),
        ("m.json", "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_names_its_fault_and_changes_nothing(sample, name, text, cause):
    with pytest.raises(Refusal) as refusal:
        sample.load(name, text.encode() or b" ")
    assert cause in str(refusal.value) and sample.shop.sample_menu


@given(
    st.lists(st.integers(0, 10**7), min_size=1, max_size=5),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from(["{}", "${}", "{} €", "USD {}"]),
)
def test_prices_in_any_convention(cents, marks, form):
    typed = (form.format(f"{amount / 100:,.2f}".translate(str.maketrans(",.", marks))) for amount in cents)
    data = "name;price\n" + "".join(f"Dish {at};{price}\n" for at, price in enumerate(typed))
    assert [dish.price for dish in read_file("menu.csv", data.encode(), "USD").dishes] == cents


@given(st.text(max_size=60), st.sampled_from(["m.csv", "m.json"]))
def test_any_text_is_read_or_refused(text, name):
    try:
        dishes = read_file(name, f"name,price\n{text}".encode(), "USD").dishes
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert all(dish.name and dish.price >= 0 for dish in dishes)


def test_nothing_of_the_sample_carries_over(sample):
    sample.load("menu.csv", b"name,price\nSpring Roll,3")
    dish, rules = sample.shop.menu.dishes["Spring Roll"], sample.shop.rules
    assert (dish.allergens, dish.aliases, dish.option_groups, dish.description) == (None, (), (), "")
    assert (rules.phone, rules.contact, sample.shop.menu.groups) == ("", ("name", "phone"), {})


def test_an_import_keeps_what_its_file_has_no_column_for(sample):
    sample.load("square-catalog.csv")
    sample.change(editing.save_group, None, {"name": "Syrup", "options": [{"name": "Vanilla"}]})
    entered = {"allergens": ["milk"], "aliases": ["cold one"], "option_groups": ["Size (Iced Coffee)", "Syrup"]}
    sample.change(editing.save_dish, "Iced Coffee", entered)
    assert sample.load("square-catalog.csv").changes == []
    planned = sample.load("menu.csv", b"name,price,allergens\nIced Coffee,5,")
    dish = sample.shop.menu.dishes["Iced Coffee"]
    assert (dish.allergens, dish.aliases) == (None, ("cold one",))
    assert "Changed: Iced Coffee: price and allergens ($4.00 to $5.00)" in planned.changes


@pytest.mark.parametrize(
    ("data", "wanted"),
    [
        (b'name,price,allergens\nCurry,8,"G, N"', "ask the staff"),
        (b"name,size,price,allergens\nCurry,Veg,8,none\nCurry,Korma,9,tree nuts", "contains tree nuts"),
        (b"name,price,allergens,may contain\nCurry,8,egg,peanuts", "contains peanuts"),
    ],
)
def test_an_import_never_makes_a_dish_look_safe(sample, data, wanted):
    sample.load("menu.csv", data)
    assert wanted in sample.say("does the curry have nuts?").reply


def test_a_size_that_is_gone_no_longer_adds_to_the_price(sample):
    sample.load("menu.csv", b"name,size,price\nPizza,Small,8\nPizza,Large,12")
    sample.load("menu.csv", b"name,size,price\nPizza,Large,12")
    assert sample.say("a large pizza").cart.total == "12.00"


def test_export_and_import_round_trip(sample):
    exported = write_json(sample.shop.menu, sample.shop.rules)
    sample.load("plain.csv")
    sample.load("menu.json", exported.encode())
    assert write_json(sample.shop.menu, sample.shop.rules) == exported
    assert json.loads(exported)["items"][0]["price"] == "2.35"


def test_a_stale_preview_is_not_applied(takeaway):
    planned = importing.preview(takeaway.shop, read_file("m.csv", b"name,price\nTea,3", "USD"))
    takeaway.change(editing.save_dish, "Tea", {"allergens": ["milk"]})
    with pytest.raises(Conflict):
        takeaway.change(importing.apply, planned)


def test_a_customers_text_is_never_a_formula(takeaway):
    order = {
        "items": [{"name": "Tea", "options": ["@SUM(1)"]}, {"name": "Water"}],
        "address": "=HYPERLINK(1)",
        "name": " +cmd;=1",
    }
    takeaway.dispatcher.act(takeaway.caller, Call("place_order", order))
    takeaway.say("yes")
    with takeaway.database.read() as session:
        first, second = csv.DictReader(StringIO("".join(export_orders(session))))
    assert (first["address"], first["name"], first["note"]) == ("'=HYPERLINK(1)", "'+cmd;=1", "'@SUM(1)")
    assert (second["number"], second["item"], second["order_total"]) == ("1", "Water", "3.00")
