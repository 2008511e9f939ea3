"""Work out what an import would change, and apply it all at once."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlmodel import Session

from orderbot.menu_files.document import as_document, validated
from orderbot.menu_files.incoming import NOT_COMPLETE, SIZES_OF, Incoming
from orderbot.ordering.allergens import majors
from orderbot.ordering.menu import Dish, Group, Menu, Option, OptionId
from orderbot.ordering.refusal import Conflict, Refusal
from orderbot.ordering.rules import Rules, known_currency
from orderbot.ordering.words import listed
from orderbot.store import shop
from orderbot.store.shop import Shop

Entered = TypeVar("Entered", Dish, Option)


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
    menu = _merged(
        old if rules.currency == before.rules.currency else repriced(old, before.rules, rules.currency), incoming
    )
    changes = ["The sample restaurant's menu is removed."] if before.sample_menu else []
    changes += _changes(old, before.rules, menu, rules)
    settings = [name.replace("_", " ") for name, value in rules if value != getattr(before.own_rules, name)]
    changes += [f"Settings changed: {listed(settings, most=30)}"] if settings else []
    notices = list(incoming.notices)
    if unknown := sum(dish.allergens is None for dish in menu.dishes.values()):
        notices.append(
            f"{unknown} of {len(menu.dishes)} dishes have no allergen record. Customers will be told to ask the staff."
        )
    return Preview(
        before, menu, rules, [*incoming.doubts, *_doubts(incoming, rules)], changes, incoming.left_out, notices
    )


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


def _keeping(new: Entered, old: Entered | None, in_file: set[str]) -> Entered:
    """What the owner entered stays, if the file has no column for it."""
    if old is None:
        return new
    return new.model_copy(update={name: value for name, value in old if name not in in_file})


def _merged(old: Menu, incoming: Incoming) -> Menu:
    in_file = {name for dish in incoming.dishes for name in dish.model_fields_set}
    known = {name.casefold(): dish for name, dish in old.dishes.items()}
    dishes = []
    for dish in incoming.dishes:
        earlier = known.get(dish.name.casefold())
        dish = _keeping(dish, earlier, in_file | {"option_groups"})
        if earlier and not incoming.assigns_groups:
            kept = [name for name in earlier.option_groups if not name.startswith(SIZES_OF) or not incoming.has_sizes]
            dish = dish.model_copy(update={"option_groups": tuple(dict.fromkeys([*dish.option_groups, *kept]))})
        dishes.append(dish)
    in_file = {name for group in incoming.groups for option in group.options for name in option.model_fields_set}
    groups = []
    for group in incoming.groups:
        options = (
            _keeping(option, old.options.get(OptionId(group.name, option.name)), in_file | {"price"})
            for option in group.options
        )
        groups.append(group.model_copy(update={"options": tuple(options)}))
    wanted = {name for dish in dishes for name in dish.option_groups} - {group.name for group in groups}
    try:
        return Menu(dishes, [*groups, *(group for name, group in old.groups.items() if name in wanted)])
    except ValueError as error:
        raise Refusal(f"The file cannot be imported: {error}.") from None


def _changes(old: Menu, old_rules: Rules, new: Menu, rules: Rules) -> Iterator[str]:
    for name, dish in new.dishes.items():
        earlier = old.dishes.get(name)
        if earlier is None:
            allergens = "unknown" if dish.allergens is None else listed(dish.allergens, most=20) or "none"
            stock = "" if dish.available else ", sold out"
            yield f"New: {name}, {rules.show(dish.price)}, in {dish.category}{stock}. Allergens: {allergens}"
        elif earlier != dish:
            differences = [field.replace("_", " ") for field, value in dish if value != getattr(earlier, field)]
            price = f" ({old_rules.show(earlier.price)} to {rules.show(dish.price)})" if "price" in differences else ""
            if differences:
                yield f"Changed: {name}: {listed(differences)}{price}"
    yield from (f"Removed: {name}" for name in old.dishes if name not in new.dishes)
    for name, group in new.groups.items():
        if name not in old.groups or old.groups[name].model_dump() != group.model_dump():
            options = listed(f"{option.name} +{rules.show(option.price)}" for option in group.options)
            yield f"{'Changed' if name in old.groups else 'New'} options: {name}: {options}"
    yield from (f"Removed options: {name}" for name in old.groups if name not in new.groups)
