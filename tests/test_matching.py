"""What a dish's name comes to, as a model or an API client might write it."""

import re

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from orderbot.ordering.dishes import Dish, Group, Option
from orderbot.ordering.matching.dishes import match_dish
from orderbot.ordering.matching.terms import words_and_signs
from orderbot.ordering.menu import Menu


def menu_of(sections, required=(), optional=()):
    """A dish is written "code:name+group+group", and a group "name: option, option"."""
    dishes, groups = [], []
    for section, rows in sections.items():
        for row in rows.split("; "):
            code, _, rest = row.rpartition(":")
            name, *names = rest.split("+")
            dishes.append(Dish(name=name, code=code, category=section, price=500, option_groups=names))
    for row in (*required, *optional):
        name, options = row.split(": ")
        limits = {"min": 1, "max": 1} if row in required else {}
        groups.append(Group(name=name, options=[Option(name=each) for each in options.split(", ")], **limits))
    return Menu(dishes, groups)


INDIAN = menu_of(
    {
        "Curries": "C1:Chicken Tika Massala; C2:Lamb Rogan Josh; C3:Chicken Korma; C4:Lamb Korma; Saag Panir; Dhal",
        "Rice": "Lamb Biriyani; Pilau Rice; Vegeterian Thali",
        "Breads": "Garlic Naan; Aloo Gobi Paratha",
        "Starters": "Onion Bhaji (4 pcs); Seekh Kebab",
    }
)
THAI = menu_of(
    {
        "Mains": "1:Green Curry Fried Rice+Protein; 2:Pad Thai+Protein+Extras; 3:Red Curry+Protein; Tom Yum Fried Rice",
        "Soups & Salads": "7:Tom Kha; 7:Som Tum; Chicken Noodle Soup",
    },
    required=["Protein: Chicken, Beef, Tofu"],
    optional=["Extras: Egg, Peanuts, Green Peppers"],
)
CHINESE = menu_of(
    {
        "Mains": "46:Chicken Curry; 47:Prawn Curry; 48:King Prawn Curry; 49:Sweet & Sour Pork+Add; Kung Po Chicken; "
        "Szechuan Beef; Chop Suey+Add; Beef Lo Mein+Add; Pork Lo Mein+Add; Egg Fried Rice; Fried Rice+Add",
        "Starters": "4:Spring Rolls (3); 6:Won Ton Soup; BBQ Pork Ribs; 14. Sesame Toast",
    },
    optional=["Add: Onion, Tofu, Chicken, Egg"],
)
BURGERS = menu_of(
    {
        "Burgers": "Classic Burger+Patty+Toppings; Bacon Cheeseburger+Toppings; ½ lb Monster; Kids Slider",
        "Sides": "Curly Fries+Size; Wings (6); Wings (12); Onion Rings; Fish & Chips; House Salad+Dressing",
        "Drinks": "Soda+Flavor+Bottle; Chocolate Milk; 7 Up",
        "Desserts": "Milk Chocolate; Waffle w/ Cream",
    },
    required=[
        "Size: Small, Large",
        "Patty: 1/4lb, 1/2lb",
        "Flavor: Coke, Diet Coke",
        "Bottle: 12 fl oz, 1.5L",
        "Dressing: Ranch, Oil & Vinegar",
    ],
    optional=["Toppings: Pickles, Onion, 2 Eggs"],
)
PIZZAS = menu_of(
    {
        "Pizzas": "Pizza+Size+Toppings; Margherita Pizza+Inches+Toppings; Supreme+Inches; Pepperoni Feast Pizza",
        "Mains": "Chicken Marsala; Chana Masala; Lasagna; Extra Large Cheese Calzone; Large Calzone+Toppings",
    },
    required=["Size: Small, Large, X-Large", 'Inches: 12", 16"'],
    optional=["Toppings: Pepperoni, Black Olives, Ham, Green Peppers, Extra Cheese"],
)
MENUS = [INDIAN, THAI, CHINESE, BURGERS, PIZZAS]


def outcome(menu, text, among=None):
    """Like "Soda +Diet Coke" when sure, "A | B?" when it asks, and "" for nothing."""
    match = match_dish(menu, text, among)
    for dish in match.dishes:
        for option in match.options:
            assert menu.find_options(dish, re.sub("^(no|without|extra|light) ", "", option))
    shown = " +".join([" | ".join(dish.name for dish in match.dishes), *match.options])
    return shown if match.is_sure or not match.dishes else f"{shown}?"


@pytest.mark.parametrize(
    ("menu", "text", "expected"),
    [
        (BURGERS, "Large Curly Fries", "Curly Fries +Large"),
        (BURGERS, "an order of curly fries, lg", "Curly Fries +lg"),
        (BURGERS, "Diet Coke", "Soda +Diet Coke"),
        (BURGERS, "ranch", "House Salad +ranch?"),
        (BURGERS, "quarter pound classic burger w/o pickles", "Classic Burger +quarter pound +without pickles"),
        (BURGERS, "house salad with oil and vinegar", "House Salad +oil and vinegar"),
        (BURGERS, "2 classic burger", "Classic Burger?"),
        (PIZZAS, "large pepperoni pizza", "Pizza +large +pepperoni"),
        (PIZZAS, "extra large pizza", "Pizza +extra large"),
        (PIZZAS, "12 inch margherita", "Margherita Pizza +12 inch"),
        (PIZZAS, "14 inch margherita", "Margherita Pizza?"),
        (PIZZAS, "pizza no ham or olives, large", "Pizza +no ham +no olives +large"),
        (PIZZAS, "large calzone extra cheese", "Large Calzone +extra cheese"),
        (PIZZAS, "green pizza", "Pizza +green?"),
        (PIZZAS, "olives pizza", "Pizza +olives"),
        (PIZZAS, "pizza with kangaroo", ""),
        (PIZZAS, "pizza half ham", ""),
        (CHINESE, "chop suey (no onion)", "Chop Suey +no onion"),
        (CHINESE, "lo mein with extra tofu", "Beef Lo Mein | Pork Lo Mein +extra tofu?"),
        (CHINESE, "fried rice no egg", "Fried Rice +no egg"),
        (THAI, "chicken pad thai", "Pad Thai +chicken"),
    ],
)
def test_options_in_a_name(menu, text, expected):
    assert outcome(menu, text) == expected


@pytest.mark.parametrize(
    ("menu", "text", "expected"),
    [
        *((CHINESE, text, "Chicken Curry") for text in ("46", "#46", "no. 46", "Number 46", "46. Chicken Curry")),
        *((CHINESE, text, "Chicken Curry") for text in ("46 chicken curry", "chicken curry (46)", "46 curry")),
        *((INDIAN, text, "Chicken Korma") for text in ("C3", "c 3", "#c-3", "C3 korma")),
        (CHINESE, "14", "14. Sesame Toast"),
        (CHINESE, "46 prawn curry", "Chicken Curry | Prawn Curry?"),
        (CHINESE, "48 prawn curry", "Prawn Curry | King Prawn Curry?"),
        (CHINESE, "#49 no onion", "Sweet & Sour Pork +no onion"),
        (CHINESE, "99", ""),
        (THAI, "2 tofu", "Green Curry Fried Rice | Pad Thai | Red Curry +tofu?"),
        (THAI, "#2 tofu", "Pad Thai +tofu"),
        (THAI, "7", "Tom Kha | Som Tum?"),
        (THAI, "7 som tum", "Som Tum"),
        (THAI, "3 spring rolls", "Red Curry?"),
        (CHINESE, "3 spring rolls", "Spring Rolls (3)"),
        (CHINESE, "4 spring rolls", "Spring Rolls (3)?"),
        *((BURGERS, text, "Wings (6)") for text in ("6 wings", "6 pc wings", "six-piece wings", "half a dozen wings")),
        (BURGERS, "a dozen wings", "Wings (12)"),
        (BURGERS, "wings", "Wings (6) | Wings (12)?"),
        (BURGERS, "10 wings", "Wings (6) | Wings (12)?"),
        (BURGERS, "half pound monster", "½ lb Monster"),
        (BURGERS, "7up", "7 Up"),
    ],
)
def test_numbers_counts_and_measures(menu, text, expected):
    assert outcome(menu, text) == expected


@pytest.mark.parametrize(
    ("menu", "text", "expected"),
    [
        (INDIAN, "Tikka Masala", "Chicken Tika Massala"),
        (INDIAN, "sag paneer", "Saag Panir"),
        (INDIAN, "daal", "Dhal"),
        (INDIAN, "biryani lamb", "Lamb Biriyani"),
        (INDIAN, "vegetarian thali", "Vegeterian Thali"),
        (INDIAN, "seekh kabob", "Seekh Kebab"),
        (CHINESE, "kung pao", "Kung Po Chicken"),
        (CHINESE, "sichuan beef", "Szechuan Beef"),
        (CHINESE, "wonton soup", "Won Ton Soup"),
        (CHINESE, "szechuan beer", ""),
        (CHINESE, "chicken pho", "Kung Po Chicken?"),
        (PIZZAS, "chicken masala", "Chicken Marsala?"),
        (PIZZAS, "lasagne", "Lasagna"),
        (BURGERS, "bacon cheese burger", "Bacon Cheeseburger"),
        (BURGERS, "waffle with cream", "Waffle w/ Cream"),
        (BURGERS, "the chocolate milk", "Chocolate Milk"),
    ],
)
def test_spelling_and_word_order(menu, text, expected):
    assert outcome(menu, text) == expected


@pytest.mark.parametrize(
    ("menu", "text", "expected"),
    [
        (THAI, "green curry", "Green Curry Fried Rice?"),
        (THAI, "chicken green curry", "Green Curry Fried Rice +chicken?"),
        (THAI, "tom yum", "Tom Yum Fried Rice?"),
        (THAI, "chicken salad", ""),
        (INDIAN, "chicken tikka", "Chicken Tika Massala?"),
        (INDIAN, "biryani", "Lamb Biriyani?"),
        (INDIAN, "rogan josh", "Lamb Rogan Josh"),
        (INDIAN, "korma", "Chicken Korma | Lamb Korma?"),
        (INDIAN, "breads", "Garlic Naan | Aloo Gobi Paratha?"),
        (CHINESE, "sweet and sour chicken", ""),
        (CHINESE, "ribs", "BBQ Pork Ribs"),
        (CHINESE, "chicken", "Chicken Curry | Kung Po Chicken?"),
        (BURGERS, "onion", "Onion Rings?"),
        (BURGERS, "slider", "Kids Slider?"),
        (BURGERS, "chips", "Curly Fries | Fish & Chips?"),
        (PIZZAS, "margherita", "Margherita Pizza"),
        (PIZZAS, "supreme pizza", "Supreme"),
    ],
)
def test_part_of_a_name(menu, text, expected):
    assert outcome(menu, text) == expected


DINER = menu_of(
    {
        "Mains": "Shrimp Tacos; Eggplant Parmesan; Italian Hoagie+Extras; Chicken Tenders; Deep Fried Tofu; "
        "Beef Stir Fry; Cheese Steak; Bacon, Egg & Cheese Bagel; Cheese Naan; Straw Mushroom Soup",
        "Pizzas": "Margherita+Size",
        "Sides": "Chips+Size; Steamed Rice; Mozzarella Sticks; Gyoza (6)",
        "Drinks": "Coca-Cola; Mountain Dew; Orange Juice; Vanilla Milkshake; White Wine",
    },
    required=["Size: Small, Large"],
    optional=["Extras: Mayonnaise, Spring Onions, Cilantro, Salt & Pepper"],
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("prawn tacos", "Shrimp Tacos"),
        ("aubergine parm", "Eggplant Parmesan"),
        ("italian sub no mayo", "Italian Hoagie +no mayo"),
        ("italian hero with scallions and coriander", "Italian Hoagie +scallions +coriander"),
        ("italian grinder with s+p", "Italian Hoagie +s+p"),
        ("cheesesteak", "Cheese Steak"),
        ("large fries", "Chips +large"),
        ("french fries", "Chips"),
        ("coke", "Coca-Cola"),
        ("mt dew", "Mountain Dew"),
        ("oj", "Orange Juice"),
        ("bec bagel", "Bacon, Egg & Cheese Bagel"),
        ("vanilla shake", "Vanilla Milkshake"),
        ("mozz sticks", "Mozzarella Sticks"),
        ("chkn tenders", "Chicken Tenders"),
        ("chicken strips", "Chicken Tenders"),
        ("strips", "Chicken Tenders?"),
        ("dumplings", "Gyoza (6)?"),
        ("crispy tofu", "Deep Fried Tofu"),
        ("crispy", "Deep Fried Tofu?"),
        ("white rice", "Steamed Rice"),
        ("large cheese pizza", "Margherita +large"),
        ("plain naan", ""),
        ("strawberry soup", ""),
    ],
)
def test_synonyms(text, expected):
    assert outcome(DINER, text) == expected


@pytest.mark.parametrize(
    ("dishes", "text", "expected"),
    [
        ("Fries; Chips", "chips", "Chips"),
        ("Fries; Chips", "chips", "Chips"),
        ("Prawn Curry; Shrimp Toast", "shrimp curry", "Prawn Curry"),
        ("Margherita Pizza; Four Cheese Pizza", "cheese pizza", "Four Cheese Pizza"),
        ("Tortilla Chips", "fries", "Tortilla Chips?"),
        ("Scallion Pancake; Spring Roll; Onion Rings", "spring onion pancake", "Scallion Pancake"),
        ("Beef Stir Fry", "beef chips", ""),
        ("Cola", "coca cola", "Cola"),
        ("Coke", "coca cola", "Coke"),
        ("Coke; Diet Coke", "dc", "Diet Coke"),
        ("Diet Coke", "cola", "Diet Coke?"),
        ("Egg Fried Rice; EFR Box", "efr", "EFR Box"),
        ("Prawn Laksa Soup", "pls", ""),
        ("Hot Apple Tart", "hat", ""),
        ("Chicken Tikka Masala; Chicken Tikka Madras", "ctm", "Chicken Tikka Masala | Chicken Tikka Madras?"),
        ("Lamb Jalfrezi", "lamb jal", "Lamb Jalfrezi"),
        ("Lamb Jalfrezi", "jal", "Lamb Jalfrezi?"),
        ("Lamb Pasanda; Lamb Madras", "lamb mad", ""),
    ],
)
def test_shorthand_gives_way_to_real_words(dishes, text, expected):
    assert outcome(menu_of({"Menu": dishes}), text) == expected


def test_initials():
    assert outcome(CHINESE, "efr") == "Egg Fried Rice"
    assert outcome(INDIAN, "CTM") == "Chicken Tika Massala"
    for text in ("s&s pork", "s n s pork", "S + S pork", "sns pork"):
        assert outcome(CHINESE, text) == "Sweet & Sour Pork", text
    assert outcome(CHINESE, "s&p pork") == outcome(CHINESE, "s&s chicken") == ""


def test_a_bracket_is_a_link_that_can_be_told_from_and():
    assert [word[:2] for word in words_and_signs("(hot) &")] == [
        ("(", "and"),
        ("hot", "hot"),
        ("(", "and"),
        ("and", "and"),
    ]


def test_a_short_list_needs_only_a_word_that_tells_its_dishes_apart():
    mains = ["Chicken Curry", "King Prawn Curry", "Chop Suey"]
    assert outcome(CHINESE, "chicken", mains) == "Chicken Curry"
    assert outcome(CHINESE, "prawn curry", mains) == "King Prawn Curry?"
    assert outcome(CHINESE, "Szechuan Beef", mains) == outcome(CHINESE, "47", mains) == ""
    assert outcome(THAI, "green curry", ["Green Curry Fried Rice"]) == "Green Curry Fried Rice?"
    assert outcome(CHINESE, "tofu", mains) == "Chop Suey +tofu?"


@pytest.mark.parametrize(
    ("menu", "dish", "texts", "option"),
    [
        (PIZZAS, "Supreme", ["12 inch", "12in", "12-inch", "twelve inches", "12”", "12"], '12"'),
        (BURGERS, "Classic Burger", ["quarter pound", "a quarter of a pound", "¼ lb", "0.25 lbs", "4 oz"], "1/4lb"),
        (BURGERS, "Soda", ["1.5 liter", "1½ litres", "1 1/2 l", "1500ml"], "1.5L"),
        (BURGERS, "Soda", ["12oz", "12 ounces"], "12 fl oz"),
        (PIZZAS, "Pizza", ["peperoni", "pepperonis"], "Pepperoni"),
    ],
)
def test_an_option_however_it_is_written(menu, dish, texts, option):
    for text in texts:
        assert [key.name for key in menu.find_options(menu.dishes[dish], text)] == [option], text


def test_a_group_is_not_its_option_and_two_groups_may_share_one():
    menu = menu_of({"Drinks": "Latte+Caffeine+Syrup+Foam"}, optional=["Caffeine: Decaf", "Syrup: Mint", "Foam: Mint"])
    assert menu.find_options(menu.dishes["Latte"], "caffeine") == []
    assert [key.group for key in menu.find_options(menu.dishes["Latte"], "mint")] == ["Syrup", "Foam"]
    assert [key.group for key in menu.find_options(menu.dishes["Latte"], "mint syrup")] == ["Syrup"]


@pytest.mark.parametrize("text", ["", "the", "()", "no", "1/0", "#", "9" * 200, "with " * 40, '\x00½"', "ham " * 50])
def test_nonsense_is_never_sure(text):
    assert not any(match_dish(menu, text).is_sure for menu in MENUS)


@st.composite
def requests(draw):
    """Words of one dish in any order, with a few from elsewhere on its menu."""
    menu = draw(st.sampled_from(MENUS))
    name = draw(st.sampled_from(list(menu.dishes)))
    pool = sorted({word for each in (*menu.dishes, *(key.name for key in menu.options)) for word in each.split()})
    words = draw(st.lists(st.sampled_from(name.split()), unique=True, min_size=1))
    words += draw(st.lists(st.sampled_from([*pool, "no", "with", "kangaroo"]), max_size=2))
    return menu, " ".join(draw(st.permutations(words)))


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(requests())
def test_a_sure_match_accounts_for_every_word(request):
    menu, text = request
    if (match := match_dish(menu, text)).is_sure:
        dish = match.dishes[0]
        told = " ".join([dish.name, dish.category, *match.options, "with"]).lower()
        assert all(word.removesuffix("s") in told for word in re.findall("[a-z]{2,}", text.lower()))


@seed(1)
@settings(max_examples=100, deadline=None, database=None)
@given(requests(), st.randoms())
def test_the_order_of_the_menu_changes_no_match(request, rng):
    menu, text = request
    shuffled = Menu(rng.sample([*menu.dishes.values()], len(menu.dishes)), reversed(menu.groups.values()))
    first, second = match_dish(menu, text), match_dish(shuffled, text)
    assert (set(first.dishes), *first[1:]) == (set(second.dishes), *second[1:])
