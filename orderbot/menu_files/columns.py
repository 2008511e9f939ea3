"""What a column can be read as, and the headers that people and tills give it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

from orderbot.ordering.words import fold, storable

Cell = str | float
HEADER_WITHIN = 30  # rows
UNUSED = "unused"


class Role(NamedTuple):
    label: str
    headers: str = ""  # patterns for a header's plain words, best first
    many: bool = False  # whether several columns can have it


class ColumnChoice(NamedTuple):
    """The owner's word on a column, which is named by its header, its letter, or as in "Drinks!C"."""

    role: str
    column: str


_SIZE = (
    r"(extra |x)?(small|large)|medium|regular|standard|mini|jumbo|family|s|m|l|xx?l|sml?|med|reg|lr?ge?|quarter|full"
    r"|half( pint)?|whole|single|double|triple|cup|bowl|slice|glass|carafe|bottle|pint|quart|jug|pitcher"
    r"|(\d+ )+(inch|in|cm|oz|ml|cl|l|pcs?|pieces?)"
)
_COST = "costs?|wholesale|trade|buy|buying|purchase|supplier|vendor|margin|markup|profit"
_WITH_TAX = r"(inc|incl|including|with) (vat|tax|gst)"
# Headers of figures that no customer pays.
_OTHER_FIGURES = (
    f"{_COST}|no|number|id|sku|plu|code|barcode|gtin|order|calories|k?cal|kj|quantity|qty|stock|serves|weight|minutes"
    "|vat|tax|gst|discount|nr|feeds|servings|people|persons"
)

# A header has the first role that it fits.
ROLES = {
    "name": Role(
        "Name",
        "item name, dish name, name, dish, item, menu items?, product name, products?, title, food( items?| name)?, "
        "dishes, items, name of (the )?(dish|item), nombre|nom|nome|plat|plato|gericht",
    ),
    "price_type": Role("Price type", "price type"),
    "size_price": Role("Price of a size", f"(price )?({_SIZE})( size| portion)?( price)?", many=True),
    "price": Role(
        "Price",
        f"(retail|selling|sell|menu|customer)( price)?|sells for|(price )?{_WITH_TAX}, "
        "(unit |item )?prices?( each)?|precio|prix|preis|prezzo|preco|prijs, "
        rf"(?!price unit$|.*\b({_COST})\b).*\bprice\b.*|rate|mrp|rrp, cost|amount",
    ),
    "currency": Role("Currency", "currency"),
    "category": Role(
        "Section", "category, categories, section, menu (section|category), course, group, type, category name"
    ),
    "description": Role("Description", "description, details, desc, (item|dish|product) description"),
    "size": Role("Size", "variation name, variation, variant, sizes?, portion"),
    "allergens": Role(
        "Allergens", r"(allergens?|allergies|allergy)( info| information| advice| list| \d+)?|contains", many=True
    ),
    "traces": Role("May contain", "may contain( traces)?( of)?|traces( of)?", many=True),
    "ingredients": Role("Ingredients", r"ingredients?( \d+)?", many=True),
    "aliases": Role("Other names", "aliases|alias|other names|also called|alternate name", many=True),
    "diets": Role("Diets", "diets?|dietary", many=True),
    "code": Role("Number", "(dish|menu|menu item) (no|nr|number|code), (item )?(no|nr|num|number)|numero|nummer, code"),
    "tags": Role("Tags", r"tags?( \d+)?", many=True),
    "serves": Role("Serves", "serves|feeds|servings|((no|number) of )?(people|persons)"),
    "available": Role("Available", "available, in stock, availability, stock( status)?, status"),
    "sold_out": Role("Sold out", "sold out, out of stock, unavailable"),
    "hidden": Role("Hidden", "hidden"),
    "archived": Role("Archived", "archived"),
    "visibility": Role("Visibility", "square online item visibility, visibility"),
    "groups": Role("Modifier groups", "modifier groups"),
    "local_price": Role("Price at this location"),
    "enabled": Role("Sold at this location"),
    UNUSED: Role("Not used", many=True),
}
PRICE_ROLES = ("price", "size_price", "local_price")
MODIFIER_ROLES = {
    "id": Role("Group id", "modifier group id"),
    "group": Role("Group", "modifier group name"),
    "name": Role("Option", "modifier"),
    "price": Role("Price", "price"),
    "min": Role("Fewest choices", "required quantity"),
    "max": Role("Most choices", "max quantity"),
    "pops_up": Role("Pops up", "pop up automatically"),
}
# The headers that give each till's export away.
_TILLS = {"Square": "token|square online item visibility|reporting category", "Clover": "clover id|modifier groups"}


def text_of(cell: Cell) -> str:
    return storable(cell).strip() if isinstance(cell, str) else f"{cell:.15g}"


def letter_of(at: int) -> str:
    return (letter_of(at // 26 - 1) if at >= 26 else "") + ascii_uppercase[at % 26]


def plain(header: str) -> str:
    """ "UnitPrice (€)" is "unit price", and '12" price' is "12 inch price"."""
    spelt = re.sub(r'(?<=\d) ?["”″]', " inch", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:100])).replace("#", " no")
    return " ".join(re.findall(r"[a-z]+|\d+", re.sub(r"\b(usd|eur|gbp)\b", "", fold(spelt))))


@cache
def _patterns(headers: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in headers.split(", ") if pattern]


def role_of(header: str, roles: Mapping[str, Role] = ROLES) -> tuple[str, int]:
    """The role that a header names, and its rank among that role's headers: 0 is the best."""
    whole = plain(header)
    # A remark is no part of "Allergens (if any)", but "Price (cost)" is not the price.
    short = whole if is_cost(header) else plain(re.sub(r"\(.*?\)|\[.*?\]", "", header[:100]))
    found = (
        (name, rank)
        for name, role in roles.items()
        for rank, pattern in enumerate(_patterns(role.headers))
        if pattern.fullmatch(short) or pattern.fullmatch(whole)
    )
    return next(found, (UNUSED, 0))


def roles_named(row: Sequence[Cell], roles: Mapping[str, Role] = ROLES) -> set[str]:
    """To tell a header from other rows, for which its first cells are enough."""
    return {role_of(cell, roles)[0] for cell in row[:40] if cell and isinstance(cell, str)} - {UNUSED}


def till_of(headers: Iterable[str]) -> str:
    words = [plain(header) for header in headers]
    return next((till for till, marks in _TILLS.items() if any(re.fullmatch(marks, each) for each in words)), "")


def location_roles(headers: Sequence[str]) -> dict[str, str]:
    """Square gives each location a pair of columns, such as "Enabled Main Street" and "Price Main Street"."""
    places = [header.removeprefix("Enabled ") for header in headers if header.startswith("Enabled ")]
    return {
        f"{word} {place}": role for place in places for word, role in (("Enabled", "enabled"), ("Price", "local_price"))
    }


def size_named(header: str) -> str:
    """ "Price (Small)" and "Small £" are "Small"."""
    rest = re.sub(r"(?i)\b(price|usd|eur|gbp)\b|[_$£€₹¥()\[\]:]", " ", header)
    return " ".join(rest.split()).strip("-– ")


def is_cost(header: str) -> bool:
    return bool(re.search(rf"\b({_COST})\b", plain(header)))


def says_tax_is_included(header: str) -> bool:
    return bool(re.search(rf"\b{_WITH_TAX}\b", plain(header)))


def is_other_figure(header: str) -> bool:
    return bool(re.search(rf"\b({_OTHER_FIGURES})\b", plain(header)))
