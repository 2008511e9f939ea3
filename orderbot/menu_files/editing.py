"""Change one part of the menu or the rules. Each edit reads the latest under a lock, so it undoes no other."""

from collections.abc import Iterable, Mapping
from typing import Any

from sqlmodel import Session

from orderbot.menu_files.document import validated
from orderbot.menu_files.importing import changed_rules, repriced
from orderbot.ordering.menu import Dish, Group, Menu, OptionId
from orderbot.ordering.refusal import Conflict, Refusal
from orderbot.store import shop
from orderbot.store.shop import Shop


def _save(session: Session, today: Shop, dishes: Iterable[Dish], groups: Iterable[Group]) -> None:
    try:
        menu = Menu(dishes, groups)
    except ValueError as error:
        raise Refusal(f"Not saved: {error}.") from None
    shop.save_menu(session, menu, still_sample=today.sample_menu)


def _require(name: str | None, things: Mapping[str, object]) -> None:
    if name is not None and name not in things:
        raise Conflict(f"{name} has just been renamed or removed. Nothing was saved.")


def save_dish(session: Session, name: str | None, fields: Mapping[str, Any] | None) -> None:
    """No name adds a dish, and no fields remove one. Fields that are not given stay as they are."""
    today = shop.load(session, lock=True)
    _require(name, today.menu.dishes)
    dishes: dict[str | None, Dish] = {**today.menu.dishes}  # type: ignore[dict-item]
    if fields is None:
        del dishes[name]
    else:
        old = dishes[name].model_dump(mode="json", context={"currency": today.rules.currency}) if name else {}
        dishes[name] = validated(Dish, {**old, **fields}, "Not saved", today.rules.currency)
    _save(session, today, dishes.values(), today.menu.groups.values())


def add_alias(session: Session, name: str, alias: str) -> None:
    menu = shop.load(session, lock=True).menu
    _require(name, menu.dishes)
    save_dish(session, name, {"aliases": list(dict.fromkeys([*menu.dishes[name].aliases, alias]))})


def save_group(session: Session, name: str | None, fields: Mapping[str, Any] | None) -> None:
    """Dishes follow a group that is renamed, and lose one that is removed. Sold-out options stay so."""
    today = shop.load(session, lock=True)
    menu = today.menu
    _require(name, menu.groups)
    groups: dict[str | None, Group] = {**menu.groups}  # type: ignore[dict-item]
    new_name = None
    if fields is None:
        del groups[name]
    else:
        sold_out = {key.name for key, option in menu.options.items() if key.group == name and not option.available}
        options = [{**option, "available": option.get("name") not in sold_out} for option in fields["options"]]
        groups[name] = validated(Group, {**fields, "options": options}, "Not saved", today.rules.currency)
        new_name = groups[name].name
    _save(session, today, (_regrouped(dish, name, new_name) for dish in menu.dishes.values()), groups.values())


def _regrouped(dish: Dish, old: str | None, new: str | None) -> Dish:
    if old not in dish.option_groups:
        return dish
    return dish.model_copy(
        update={"option_groups": tuple(filter(None, (new if n == old else n for n in dish.option_groups)))}
    )


def stock_option(session: Session, key: OptionId, available: bool) -> None:
    today = shop.load(session, lock=True)
    _require(key.group, today.menu.groups)
    group = today.menu.groups[key.group]
    options = tuple(o.model_copy(update={"available": available}) if o.name == key.name else o for o in group.options)
    groups = {**today.menu.groups, key.group: group.model_copy(update={"options": options})}
    _save(session, today, today.menu.dishes.values(), groups.values())


def start_empty(session: Session) -> None:
    today = shop.load(session, lock=True)
    if today.sample_menu:
        shop.save_menu(session, Menu())
        shop.save_rules(session, today.own_rules)


def save_settings(session: Session, changes: Mapping[str, Any]) -> None:
    today = shop.load(session, lock=True)
    rules = changed_rules(today.own_rules, changes)
    if rules.currency != today.rules.currency and not today.sample_menu:
        shop.save_menu(session, repriced(today.menu, today.rules, rules.currency))
    shop.save_rules(session, rules)


def pause(session: Session, paused: bool) -> None:
    today = shop.load(session, lock=True)
    shop.save_rules(session, today.rules.model_copy(update={"paused": paused}), still_sample=today.sample_rules)
