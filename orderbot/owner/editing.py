"""Change one part of the menu or the rules. Each edit reads the latest under a lock, so it undoes no other."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from sqlmodel import Session

from orderbot.menu_files.document import validated
from orderbot.menu_files.importing import changed_rules, repriced
from orderbot.ordering.menu import Dish, Group, Menu, Option, OptionId
from orderbot.ordering.refusal import Conflict, Refusal
from orderbot.store import shop
from orderbot.store.shop import Shop

Fields = Mapping[str, Any]
Part = TypeVar("Part", Dish, Group, Option)


def _save(session: Session, today: Shop, dishes: Iterable[Dish], groups: Iterable[Group]) -> None:
    try:
        menu = Menu(dishes, groups)
    except ValueError as error:
        raise Refusal(f"Not saved: {error}.") from None
    shop.save_menu(session, menu, still_sample=today.sample_menu)


def _require(name: str | None, things: Mapping[str, object]) -> None:
    if name is not None and name not in things:
        raise Conflict(f"{name} has just been renamed or removed. Nothing was saved.")


def _edited(model: type[Part], stored: Part | None, fields: Fields, opened: Part | None, currency: str) -> Part:
    """Fields that are not given stay as they are. None is laid over a change made since the editor was opened."""
    old = stored.model_dump(mode="json", context={"currency": currency}) if stored else {}
    new = validated(model, {**old, **fields}, "Not saved", currency)
    if stored and opened:
        for field in sorted(fields.keys() - {"options"}):  # which are checked one by one
            if getattr(stored, field) not in (getattr(opened, field), getattr(new, field)):
                raise _overtaken(f"the {field.replace('_', ' ')} of {stored.name}")
    return new


def _overtaken(what: str) -> Conflict:
    return Conflict(f"Someone else has just changed {what}. Nothing was saved. Close this and open it again.")


def save_dish(session: Session, name: str | None, fields: Fields | None, opened: Dish | None = None) -> None:
    """No name adds a dish, and no fields remove one. `opened` is the dish as the editor showed it."""
    today = shop.load(session, lock=True)
    _require(name, today.menu.dishes)
    dishes: dict[str | None, Dish] = {**today.menu.dishes}  # type: ignore[dict-item]
    if fields is None:
        del dishes[name]
    else:
        dishes[name] = _edited(Dish, dishes.get(name), fields, opened, today.rules.currency)
    _save(session, today, dishes.values(), today.menu.groups.values())


def add_alias(session: Session, name: str, alias: str) -> None:
    menu = shop.load(session, lock=True).menu
    _require(name, menu.dishes)
    save_dish(session, name, {"aliases": list(dict.fromkeys([*menu.dishes[name].aliases, alias]))})


def save_group(session: Session, name: str | None, fields: Fields | None, opened: Group | None = None) -> None:
    """Like `save_dish`. Dishes follow a group that is renamed, and lose one that is removed."""
    today = shop.load(session, lock=True)
    menu = today.menu
    _require(name, menu.groups)
    groups: dict[str | None, Group] = {**menu.groups}  # type: ignore[dict-item]
    new_name = None
    if fields is None:
        del groups[name]
    else:
        stored, currency = groups.get(name), today.rules.currency
        options = _edited_options(stored, fields["options"], opened or stored, currency)
        groups[name] = _edited(Group, stored, {**fields, "options": options}, opened, currency)
        new_name = groups[name].name
    _save(session, today, (_regrouped(dish, name, new_name) for dish in menu.dishes.values()), groups.values())


def _edited_options(stored: Group | None, rows: Iterable[Fields], opened: Group | None, currency: str) -> list[Option]:
    """A row for each option to keep, with its name and its changed fields. What others added or removed stays so."""
    now, then = ({option.name: option for option in group.options} if group else {} for group in (stored, opened))
    options = []
    for row in rows:
        name = row.get("name", "")
        if (name in now) == (name in then):
            options.append(_edited(Option, now.get(name), row, then.get(name), currency))
        elif name in now or row.keys() != {"name"}:
            raise _overtaken(f"the option {name}")
    return [*options, *(option for name, option in now.items() if name not in then)]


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


def save_settings(session: Session, changes: Fields) -> None:
    today = shop.load(session, lock=True)
    rules = changed_rules(today.own_rules, changes)
    if rules.currency != today.rules.currency and not today.sample_menu:
        shop.save_menu(session, repriced(today.menu, today.rules, rules.currency))
    shop.save_rules(session, rules)


def pause(session: Session, paused: bool) -> None:
    today = shop.load(session, lock=True)
    shop.save_rules(session, today.rules.model_copy(update={"paused": paused}), still_sample=today.sample_rules)
