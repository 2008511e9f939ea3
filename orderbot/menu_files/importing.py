"""Work out what an import would change, and apply it all at once."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from sqlmodel import Session

from orderbot.menu_files.document import as_document, validated
from orderbot.menu_files.incoming import NOT_COMPLETE, Incoming
from orderbot.menu_files.merging import merged, unlisted_deals
from orderbot.ordering.allergens import majors
from orderbot.ordering.dishes import Dish, Group, Option
from orderbot.ordering.labels import MENU_LABELS
from orderbot.ordering.menu import Menu
from orderbot.ordering.refusal import Conflict, Refusal
from orderbot.ordering.rules import Rules, known_currency
from orderbot.ordering.words import listed
from orderbot.store import shop
from orderbot.store.shop import Shop


@dataclass
class Preview:
    before: Shop
    menu: Menu
    rules: Rules
    doubts: list[str]
    changes: list[str]
    left_out: list[str]
    notices: list[str]


def preview(before: Shop, incoming: Incoming) -> Preview:
    old = Menu() if before.sample_menu else before.menu
    rules = changed_rules(before.own_rules, incoming.rules)
    kept = Menu() if incoming.is_complete else old
    kept = kept if rules.currency == before.rules.currency else repriced(kept, before.rules, rules.currency)
    menu = merged(kept, incoming)
    changes = ["The sample restaurant's menu is removed."] if before.sample_menu else []
    changes += _changes(old, before.rules, menu, rules)
    settings = [name.replace("_", " ") for name, value in rules if value != getattr(before.own_rules, name)]
    changes += [f"Settings changed: {listed(settings, most=30)}"] if settings else []
    notices = list(incoming.notices)
    if unknown := sum(dish.allergens is None and not dish.parts for dish in menu.dishes.values()):
        notices.append(
            f"{unknown} of {len(menu.dishes)} dishes have no allergen record. Customers will be told to ask the staff."
        )
    doubts = [*incoming.doubts, *_doubts(incoming, rules), *_shared_numbers(menu)]
    if deals := listed(deal.name for deal in unlisted_deals(kept, incoming)):
        doubts.append(f"Deals that are not in the file stay on sale: {deals}. You can delete them on the Menu page.")
    return Preview(before, menu, rules, doubts, changes, incoming.left_out, notices)


def _shared_numbers(menu: Menu) -> list[str]:
    numbered: dict[str, list[str]] = {}
    for dish in menu.dishes.values():
        numbered.setdefault(dish.code.upper(), []).append(dish.name)
    return [f"{listed(names)} have the same number, {code}." for code, names in numbered.items() if code and names[1:]]


def _doubts(incoming: Incoming, rules: Rules) -> Iterator[str]:
    if incoming.prices_include_tax and rules.tax_percent and not rules.tax_included:
        yield "The file's prices include tax, but your settings add tax to them."
    entries = dict.fromkeys(entry for dish in incoming.dishes for entry in dish.allergens or ())
    if strange := [f'"{entry}"' for entry in entries if entry != NOT_COMPLETE and not majors(entry)]:
        yield f"Not among the major allergens: {listed(strange)}. A dish with one is never called safe for an allergy."


def apply(session: Session, planned: Preview) -> None:
    now = shop.load(session, lock=True)
    if (now.menu_version, now.rules) != (planned.before.menu_version, planned.before.rules):
        raise Conflict("The menu or the settings changed after this preview. Nothing was imported; please try again.")
    shop.save_menu(session, planned.menu)
    shop.save_rules(session, planned.rules)


def changed_rules(rules: Rules, changes: Mapping[str, Any]) -> Rules:
    fields = {**rules.model_dump(mode="json", context={"currency": rules.currency}), **changes}
    try:
        return validated(Rules, fields, "Settings", known_currency(fields["currency"]))
    except ValueError as error:
        raise Refusal(f"Settings: {error}.") from None


def repriced(menu: Menu, rules: Rules, currency: str) -> Menu:
    """The same figures in another currency, which may have another number of decimals."""
    document = as_document(menu, rules)
    where = f"To change to {currency}, first fix this price"
    return Menu(
        (validated(Dish, item, where, currency) for item in document["items"]),
        (validated(Group, group, where, currency) for group in document["option_groups"]),
    )


def _changes(old: Menu, old_rules: Rules, new: Menu, rules: Rules) -> Iterator[str]:
    for name, dish in new.dishes.items():
        earlier = old.dishes.get(name)
        if earlier is None:
            yield f"New: {_new_dish(dish, rules)}"
        elif differences := _differences(earlier, dish):
            price = f" ({old_rules.show(earlier.price)} to {rules.show(dish.price)})" if "price" in differences else ""
            yield f"Changed: {name}: {listed(differences)}{price}"
    yield from (f"Removed: {name}" for name in old.dishes if name not in new.dishes)
    for name, group in new.groups.items():
        differences = _differences(old.groups[name], group) if name in old.groups else ["options"]
        if "options" in differences:
            options = listed(_priced(option, rules) for option in group.options)
            yield f"{'Changed' if name in old.groups else 'New'} options: {name}: {options}"
        if settings := [field for field in differences if field != "options"]:
            yield f"Changed: {name}: {listed(settings)}"
    yield from (f"Removed options: {name}" for name in old.groups if name not in new.groups)


def _differences(old: Dish | Group, new: Dish | Group) -> list[str]:
    before = old.model_dump()
    fields = (field for field, value in new.model_dump().items() if value != before[field])
    return [MENU_LABELS.get(field) or field.replace("_", " ") for field in fields]


def _new_dish(dish: Dish, rules: Rules) -> str:
    facts = [dish.name, rules.show(dish.price), f"in {dish.category}"]
    facts += [f"number {dish.code}"] if dish.code else []
    facts += [f"serves {dish.serves}"] if dish.serves else []
    facts += [f"tagged {listed(dish.tags)}"] if dish.tags else []
    facts += [] if dish.available else ["sold out"]
    if dish.parts:
        return f"{', '.join(facts)}. Parts: {listed(f'{part.count} × {part.name}' for part in dish.parts)}"
    allergens = "unknown" if dish.allergens is None else listed(dish.allergens, most=20) or "none"
    return f"{', '.join(facts)}. Allergens: {allergens}"


def _priced(option: Option, rules: Rules) -> str:
    by_size = ", ".join(f"{size} +{rules.show(price)}" for size, price in option.prices.items())
    return f"{option.name} +{rules.show(option.price)}" + (f" ({by_size})" if by_size else "")
