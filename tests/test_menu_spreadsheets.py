"""An owner's spreadsheet is read rightly, or the preview says what to check."""

from io import BytesIO
from itertools import permutations

import openpyxl
import pytest

from orderbot.menu_files import MenuFile, read_file
from orderbot.menu_files.columns import ColumnChoice
from orderbot.menu_files.spreadsheet import WhichColumn
from orderbot.ordering.allergens import Contains, NotKnown, warnings
from orderbot.ordering.cart import Line
from orderbot.ordering.menu import Menu
from orderbot.ordering.refusal import Refusal
from tests.support.shops import DATA

SQUARE = "Token,Item Name,Variation Name,Description,Categories,Price"
CLOVER_ITEMS = ("Clover ID", "Name", "Price", "Cost", "Modifier Groups", "Categories")
CLOVER_GROUPS = (
    "Modifier Group ID",
    "Modifier Group Name",
    "Pop up Automatically?",
    "Modifier",
    "Price",
    "Required Quantity",
)


def read(text, currency="USD", choices=()):
    """Rows are separated by bars."""
    return MenuFile(
        "menu.csv", text.replace(" | ", "\n").encode(), currency, [ColumnChoice(*pair) for pair in choices]
    ).read()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title.replace("_", " "))
        sheet.sheet_state = "hidden" if title == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(saved := BytesIO())
    return saved.getvalue()


def prices(incoming):
    return {dish.name: dish.price for dish in incoming.dishes}


def sections(incoming):
    return {dish.name: dish.category for dish in incoming.dishes}


def sizes(incoming):
    return {group.name: {option.name: option.price for option in group.options} for group in incoming.groups}


def doubted(incoming, text):
    return any(text in doubt for doubt in incoming.doubts)


@pytest.mark.parametrize(
    ("typed", "currency", "minor"),
    [
        ("Rs.250", "INR", 25000),
        ("Rs. 250.50", "INR", 25050),
        ("Rs 1,250/-", "INR", 125000),
        ("₹1,25,000", "INR", 12500000),
        ("12,34,567.50", "INR", 123456750),
        ("120/-", "INR", 12000),
        ("₹.250", "INR", 25000),
        ("Re.1", "INR", 100),
        ("Ksh.450/=", "KES", 45000),
        ("Dhs.25", "AED", 2500),
        ("د.إ 25", "AED", 2500),
        ("kr.85", "DKK", 8500),
        ("85,- kr.", "NOK", 8500),
        ("Fr.12.–", "CHF", 1200),
        ("S/.25", "PEN", 2500),
        ("Rp.25.000", "IDR", 25000),
        ("R$ 12,50", "BRL", 1250),
        ("12,50 zł", "PLN", 1250),
        ("80p", "GBP", 80),
        ("£1.50p", "GBP", 150),
        ("£2 each", "GBP", 200),
        ("99¢", "USD", 99),
        ("$.50", "USD", 50),
        (".5", "USD", 50),
        ("US$5", "USD", 500),
        ("２．３５", "USD", 235),
        ("1,200円", "JPY", 1200),
        ("1.250", "KWD", 1250),
        ("KD 0.750", "KWD", 750),
        ("BD.1.500", "BHD", 1500),
        ("1,250", "TND", 1250),
    ],
)
def test_a_price_as_people_type_it(typed, currency, minor):
    incoming = read(f'Name,Price | Tea,"{typed}"', currency)
    assert (prices(incoming), incoming.doubts, incoming.notices) == ({"Tea": minor}, [], [])


def test_a_mark_that_only_custom_explains_is_doubted_or_refused():
    incoming = read('Name,Price | Feast,"1,250" | Tea,20', "INR")
    assert prices(incoming)["Feast"] == 125000 and doubted(incoming, "thousands")
    for typed, currency in (("1,250", "EUR"), ("1.250", "EUR"), ("1,250", "KWD")):
        with pytest.raises(Refusal, match="thousands or decimals"):
            read(f'Name,Price | Feast,"{typed}"', currency)


@pytest.mark.parametrize(
    "text", ["Name,Price | Tea,80p", "Name,Price (GBP) | Tea,2", "Name,Price,Currency | Tea,2,EUR"]
)
def test_another_currency_is_mentioned(text):
    assert "differs from the restaurant's currency" in read(text).notices[0]


@pytest.mark.parametrize(
    "text",
    [
        "Item,Cost,Retail Price | Tea,0.40,2",
        "Item,Cost,Sell | Tea,0.40,2",
        "Item,Cost Price,Selling Price,Margin % | Tea,0.40,2,80",
        "Item,Wholesale Price,Price (cost),Price,Markup | Tea,0.50,0.40,2,1.60",
        "Item,Price inc VAT | Tea,2",
        "Item,Price each | Tea,2",
        "Item,Price per unit | Tea,2",
        "ItemName,unit_price | Tea,2",
        "Item,Takeaway price 2027 | Tea,2",
        "Item,Price (cents) | Tea,200",
        "Item #,Item,Price,Calories | 7,Tea,2,150",
        "Item,Price,Medium | Tea,2,yes",
    ],
)
def test_the_selling_price_is_found(text):
    incoming = read(text)
    assert (prices(incoming), incoming.doubts) == ({"Tea": 200}, [])


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Item,Cost | Tea,2", '"Cost" is read as the price that customers pay'),
        ("Item,Price ex VAT,Price inc VAT | Tea,1.60,2", '"Price ex VAT" is not used'),
        ("Item,Price,Sale Price | Tea,2,1.50", '"Sale Price" is not used'),
        ("Item,Price,Evening | Tea,2,2.50", '"Evening" is not used, but seems to hold prices'),
        ("Item,Price,Allergen notes | Tea,2,ask", "seems to be about allergens"),
        ("Item,Price,Allergens,Gluten | Tea,2,none,x", '"Gluten" is not used, but seems to be about allergens'),
        ("Item,Price,Large | Tea,2,2.50", "not as a surcharge"),
        ("Item,Price,Available | Tea,2,x", "both a mark and an empty cell"),
        ("Item,Price,In stock | Tea,2,Fridays", '"Fridays" under Available is read as yes'),
        ("Item,Price | Tea,2 | ,2", "Row 3 has a price but no name"),
    ],
)
def test_a_guess_is_doubted(text, doubt):
    incoming = read(text)
    assert prices(incoming) == {"Tea": 200} and doubted(incoming, doubt)


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("Item,Cost,To guest | Tea,0.40,2", [("price", "to guest")]),
        ("Item,Wholesale price,X | Tea,0.40,2", [("price", "C")]),
        ("Item,Cost,Small,Large | Tea,0.40,2,", [("unused", "Cost")]),
        ("Item,Price,Price | Tea,1,2", [("price", "C")]),
        ("Menu,2027 | Speise;Betrag | Tea;2,00", [("name", "Speise"), ("price", "Betrag")]),
        ("Our menu | Tea;2,00", [("name", "a"), ("price", "b")]),
        ("2,Tea", [("name", "B"), ("price", "A")]),
    ],
)
def test_the_owner_says_which_column_is_which(text, choices):
    with pytest.raises(WhichColumn):
        read(text)
    incoming = read(text, choices=choices)
    assert (prices(incoming), incoming.doubts) == ({"Tea": 200}, [])


def test_a_title_with_a_comma_is_no_header():
    assert prices(read("Our menu, spring | 1,Tea,2", choices=[("name", "B"), ("price", "C")])) == {"Tea": 200}


def test_a_choice_overrules_a_header_and_a_bad_one_is_refused():
    text = "Name,Price,Lunch,Dinner | Soup,1,4,5"
    incoming = read(text, choices=[("unused", "Price"), ("size_price", "Lunch"), ("size_price", "Dinner")])
    assert (prices(incoming), sizes(incoming)) == ({"Soup": 400}, {"Size (Soup)": {"Lunch": 0, "Dinner": 100}})
    with pytest.raises(Refusal, match=r'no column "Sell"\. It has "Name", "Price"'):
        read(text, choices=[("price", "Sell")])
    with pytest.raises(Refusal, match='cannot be read as "prize"'):
        read(text, choices=[("prize", "Lunch")])


@pytest.mark.parametrize(
    "text",
    [
        "Name,Price,Allergens, | Cake,3.00,egg, peanuts",
        "Name,Price,Allergens,Notes | Cake,3.00,egg, peanuts",
        "Name,Price,Allergens,Description | Cake,3.00,egg,peanuts",
        "Name,Price,Allergens,Notes | Cake,3.00,egg, kiwi, | Tea,2.00,none, | Cola,2.00,none,",
        "Name;Price;Allergens;Notes | Cake;3,00;egg; peanuts",
    ],
)
def test_allergens_cut_by_a_separator_are_doubted_and_never_safe(text):
    incoming = read(text)
    assert incoming.doubts and incoming.dishes[0].allergens == ("egg", "possibly others")


@pytest.mark.parametrize("spare", ["", "Notes", "Description", "Category"])
@pytest.mark.parametrize("row", ["Banquet,1,250.00", "Banquet,2,50"])
def test_a_price_cut_by_a_comma_is_refused(spare, row):
    with pytest.raises(Refusal, match=r'Row 3 \("Banquet"\).*cut in two'):
        read(f"Name,Price,{spare} | Tea,2.00, | {row}")


def test_a_price_cut_into_a_column_of_numbers_is_refused():
    with pytest.raises(Refusal, match="Banquet"):
        read("Name,Price,Calories | Tea,2,150 | Banquet,1,250.00")


def test_the_advice_for_two_prices_that_look_like_one_works():
    with pytest.raises(Refusal, match="write the first with decimals"):
        read("Name,Half,Full | Biryani,90,150.00")
    assert sizes(read("Name,Half,Full | Biryani,90.00,150.00")) == {"Size (Biryani)": {"Half": 0, "Full": 6000}}


def test_numbers_beside_a_price_stand_once_the_owner_says_what_they_are():
    assert prices(read("Name,Price,Shelf | Tea,2,50", choices=[("unused", "Shelf")])) == {"Tea": 200}


@pytest.mark.parametrize(
    "rows",
    [
        *permutations(["Wrap,Plain,5,none,", "Wrap,Special,6,,", "Wrap,Satay,7,peanuts,"]),
        *permutations(["Wrap,Plain,5,none,", "Wrap,Special,6,,peanuts"]),
        ["Wrap,,5,,peanuts"],
        ["Wrap,,,peanuts,", ",Plain,5,,", ",Special,6,,"],
    ],
)
def test_a_known_allergen_beside_an_empty_cell_is_kept_and_the_dish_is_never_safe(rows):
    incoming = read(" | ".join(["Name,Size,Price,Allergens,May contain", *rows]))
    menu, [wrap] = Menu(incoming.dishes, incoming.groups), incoming.dishes
    warned = warnings(menu, Line(dish=wrap.name, quantity=1), ["peanuts", "sesame"])
    assert list(warned) == [Contains("peanuts", ("peanuts",)), NotKnown("sesame")]


@pytest.mark.parametrize("rows", list(permutations(["Wrap,Plain,5,none,vegan", "Wrap,Special,6,,"])))
def test_what_one_size_lacks_the_dish_lacks(rows):
    [wrap] = read(" | ".join(["Name,Size,Price,Allergens,Diets", *rows])).dishes
    assert (wrap.allergens, wrap.diets) == (None, ())


@pytest.mark.parametrize(
    "text",
    ["Name,Price,Allergen 1,Allergen 2 | Cake,3,egg,milk", "Name,Price,Allergens | Cake,3,egg | ,,milk"],
)
def test_allergens_in_several_cells(text):
    assert read(text).dishes[0].allergens == ("egg", "milk")


def test_one_name_in_two_sections_is_two_dishes(sample):
    sample.load("menu.csv", b"Section,Name,Price\nCurries,Chicken,9\nKebabs,Chicken,7\nKebabs,Lamb,8")
    assert list(sample.shop.menu.dishes) == ["Chicken (Curries)", "Chicken (Kebabs)", "Lamb"]
    assert sample.say("a chicken kebab").cart.total == "7.00"


@pytest.mark.parametrize(
    "text",
    [
        "Section,Name,Price | Mains,Pie,9 | ,Stew,9 | Drinks,Tea,2",
        "Section,Name,Price | Mains,Pie,9 | mains ,Stew,9 | Drinks,Tea,2",
        "Section,Name,Price,Description | Mains,,,All with chips | ,Pie,9, | ,Stew,9, | Drinks,,, | ,Tea,2,",
        "Name,Price,Description | Mains,,All with chips | Pie,9, | Stew,9, | Drinks:,, | Tea,2,",
        "No.,Name,Price | Mains,, | 1,Pie,9 | 2,Stew,9 | Drinks,, | 3,Tea,2",
    ],
)
def test_sections(text):
    incoming = read(text)
    assert (sections(incoming), incoming.doubts) == ({"Pie": "Mains", "Stew": "Mains", "Tea": "Drinks"}, [])


def test_a_section_in_a_merged_cell():
    incoming = read_file("menu.xls", (DATA / "merged-sections.xls").read_bytes(), "USD")
    assert sections(incoming) == {"Tea": "Drinks", "Coffee": "Drinks"}


def test_an_empty_section_among_filled_ones_is_doubted():
    assert doubted(read("Section,Name,Price | Mains,Pie,9 | Mains,Stew,9 | ,Tea,2"), '"Tea" has no section')


def test_a_row_that_may_be_a_heading_or_a_dish_is_doubted():
    incoming = read("Name,Price | From the wok, | Chow Mein,9 | To finish, | Flan,4")
    assert sections(incoming) == {"Chow Mein": "From the wok", "Flan": "To finish"}
    assert doubted(incoming, '"To finish" has no price, and is read as a section heading')


def test_an_unpriced_row_unlike_the_headings_is_a_dish():
    incoming = read("Name,Price | FROM THE WOK, | Chow Mein,9 | Lo Mein, | Rice,4")
    assert (sections(incoming)["Rice"], incoming.left_out) == ("FROM THE WOK", ["Lo Mein: no price"])


@pytest.mark.parametrize("cell", ["", "n/a", "N/A", "-", "TBC", "M.P.", "#N/A", "Sold out"])
def test_a_row_with_no_price_is_left_out_and_listed(cell):
    incoming = read(f"Name,Price,Description | Pie,9, | Stew,{cell},With dumplings | Tea,2,")
    assert sections(incoming) == {"Pie": "Dishes", "Tea": "Dishes"}
    assert [row.partition(":")[0] for row in incoming.left_out] == ["Stew"]


@pytest.mark.parametrize(
    "header",
    [
        "Name,Small,Medium,Large",
        "Name,Price (Small),Medium Price,Large $",
        "Name,Price,, | ,Small,Medium,Large",
    ],
)
def test_a_column_for_each_size(header):
    incoming = read(f"{header} | Pizza,8,10,12 | Calzone,,11,13 | Bread,4,-,n/a | Special,,,")
    assert prices(incoming) == {"Pizza": 800, "Calzone": 1100, "Bread": 400}
    assert sizes(incoming) == {
        "Size (Pizza)": {"Small": 0, "Medium": 200, "Large": 400},
        "Size (Calzone)": {"Medium": 0, "Large": 200},
    }
    assert (incoming.left_out, incoming.doubts) == (["Special: no price"], [])


def test_sizes_by_measure():
    assert sizes(read('Name,10",12 inch | Pizza,8,10')) == {"Size (Pizza)": {'10"': 0, "12 inch": 200}}


@pytest.mark.parametrize(
    ("header", "yes", "no"),
    [
        ("Availability", "In stock", "Out of stock"),
        ("In stock", "12", "0"),
        ("Status", "Available", "SOLD OUT"),
        ("Sold out", "", "Sold out"),
        ("Out of stock", "In stock", "x"),
    ],
)
def test_stock(header, yes, no):
    incoming = read(f"Name,Price,{header} | Tea,2.00,{yes} | Pie,9.00,{no}")
    assert ([dish.available for dish in incoming.dishes], incoming.doubts) == ([True, False], [])


def test_a_square_location_has_its_own_prices_and_items():
    text = (
        f"{SQUARE},Enabled Elm St,Price Elm St,Enabled Pier 2,Price Pier 2"
        " | T1,Tea,,,,2.00,Y,2.50,Y,3.00 | T2,Pie,,,,9.00,N,,Y, | T3,Cola,,,,1.00,Y,,N,"
    )
    first = read(text)
    assert (prices(first), first.left_out) == ({"Tea": 250, "Cola": 100}, ["Pie: not sold at this location"])
    assert doubted(first, '"Price Pier 2" is not used') and doubted(first, '"Enabled Pier 2" is not used')
    second = read(text, choices=[("local_price", "Price Pier 2"), ("enabled", "Enabled Pier 2")])
    assert (prices(second), second.doubts) == ({"Tea": 300, "Pie": 900}, [])


def test_squares_categories_and_namesakes():
    incoming = read(
        rf'{SQUARE} | T1,Falafel,Regular,,"Food > Wraps\, Pitas, New",7 | T2,Falafel,Regular,,Plates,11'
        " | T3,Tea,Small,,,2 | T4,Tea,Large,,,3 | T5,Tea,Small,,,4 | T6,Tea,Large,,,6"
    )
    assert prices(incoming) == {"Falafel (Wraps, Pitas)": 700, "Falafel (Plates)": 1100, "Tea": 200, "Tea (2)": 400}
    assert sections(incoming)["Tea"] == "Dishes" and doubted(incoming, '"Tea (2)"')


def test_clovers_second_category_pop_ups_and_namesakes():
    data = workbook(
        Items=[
            CLOVER_ITEMS,
            ("I1", "Bagel", 3, 1, "Bread", "Bakery"),
            ("", "", "", "", "", "Breakfast"),
            ("I2", "Tea", 2, 1, "Milk"),
        ],
        Modifier_Groups=[
            CLOVER_GROUPS,
            ("G1", "Bread", "Yes", "Plain", 0, 1),
            ("G1", "Bread", "", "Rye", 0.5),
            ("G2", "Bread", "No", "Plain", 1),
            ("G3", "Milk", "Yes", "Oat", 0),
        ],
    )
    incoming = read_file("menu.xlsx", data, "USD")
    assert sections(incoming) == {"Bagel": "Bakery", "Tea": "Dishes"}
    assert sizes(incoming) == {"Bread": {"Plain": 0, "Rye": 50}, "Bread (2)": {"Plain": 100}, "Milk": {"Oat": 0}}
    assert doubted(incoming, 'a second group is called "Bread"') and doubted(incoming, "no required quantity: Milk")
    assert "Bagel is not also put in Breakfast" in incoming.notices[0]


def test_a_sheet_that_is_left_out_is_listed_and_can_be_chosen():
    food = [("Name", "Price"), ("Pie", 9)]
    data = workbook(Food=food, Drinks=[("Drink", "Each"), ("Tea", 2)], Hidden=food)
    incoming = read_file("menu.xlsx", data, "USD")
    assert doubted(incoming, 'Sheet "Drinks"') and 'Sheet "Hidden": hidden' in incoming.left_out
    chosen = MenuFile(
        "menu.xlsx", data, "USD", [ColumnChoice("name", "Drinks!A"), ColumnChoice("price", "Each")]
    ).read()
    assert (sections(chosen), chosen.doubts) == ({"Pie": "Food", "Tea": "Drinks"}, [])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Jalapeño", "mac_roman"), ("Café Latte", "cp1252"), ("Crème Caramel", "cp1252"), ("麻婆豆腐", "gbk")],
)
def test_a_code_page_is_read_and_doubted(name, encoding):
    incoming = read_file("menu.csv", f"Name,Price\n{name},3\n".encode(encoding), "USD")
    assert list(prices(incoming)) == [name] and doubted(incoming, name.split()[0])


@pytest.mark.parametrize(
    ("name", "encoding", "currency"),
    [("Gołąbki z mięsem", "cp1250", "PLN"), ("Şiş köfte yoğurtlu", "cp1254", "TRY"), ("ต้มยำกุ้ง", "cp874", "THB")],
)
def test_the_code_page_of_the_restaurants_own_country_is_read(name, encoding, currency):
    assert read_file("menu.csv", f"Name,Price\n{name},3\n".encode(encoding), currency).dishes[0].name == name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_unicode_is_not_doubted(encoding):
    incoming = read_file("menu.csv", "Name,Price\r\nCafé,3\r\n".encode(encoding), "USD")
    assert (prices(incoming), incoming.doubts) == ({"Café": 300}, [])


def test_the_preview_doubts_tax_on_tax_a_free_dish_and_allergen_codes(takeaway):
    takeaway.set_rules(tax_percent="20", tax_included=False)
    free, tax, codes = takeaway.load("menu.csv", b"Name,Price inc VAT,Allergens\nTea,0,N").doubts
    assert "for nothing" in free and "add tax" in tax and '"n"' in codes
