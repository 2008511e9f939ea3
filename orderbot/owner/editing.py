"""Change one part of the menu or the rules. Each edit reads the latest under a lock, so it undoes no other."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from sqlmodel import Session

from orderbot.menu_files.document import validated
from orderbot.menu_files.importing import changed_rules, repriced
from orderbot.ordering.dishes import Dish, Group, Option, OptionId
from orderbot.ordering.fields import one_line
from orderbot.ordering.labels import MENU_LABELS
from orderbot.ordering.menu import Menu
from orderbot.ordering.refusal import Conflict, Refusal
from orderbot.owner import renames
from orderbot.store import shop
from orderbot.store.shop import Shop

Fields = Mapping[str, Any]
Edited = TypeVar("Edited", Dish, Group, Option)
NOT_SAVED = "Not saved"


@contextmanager
def _refusing_faults() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise Refusal(f"{NOT_SAVED}: {error}.") from None


def _require(name: str | None, things: Mapping[str, object]) -> None:
    if name is not None and name not in things:
        raise Conflict(f"{name} has just been renamed or removed. Nothing was saved.")


def _edited(model: type[Edited], stored: Edited | None, fields: Fields, opened: Edited | None, currency: str) -> Edited:
    """Fields that are not given stay as they are. None is laid over a change made since the editor was opened."""
    old = stored.model_dump(mode="json", context={"currency": currency}) if stored else {}
    new = validated(model, {**old, **fields}, NOT_SAVED, currency)
    if stored and opened:
        now, then, wanted = stored.model_dump(), opened.model_dump(), new.model_dump()
        for field in sorted(fields.keys() - {"options"}):  # which are checked one by one
            if now[field] not in (then[field], wanted[field]):
                raise _overtaken(f"the {MENU_LABELS.get(field) or field.replace('_', ' ')} of {stored.name}")
    return new


def _overtaken(what: str) -> Conflict:
    return Conflict(f"Someone else has just changed {what}. Nothing was saved. Close this and open it again.")


def menu_with_dish(today: Shop, name: str | None, fields: Fields | None, opened: Dish | None = None) -> Menu:
    """No name adds a dish, and no fields remove one. `opened` is the dish as the editor showed it."""
    _require(name, today.menu.dishes)
    dishes: dict[str | None, Dish] = {**today.menu.dishes}  # type: ignore[dict-item]
    if fields is None:
        del dishes[name]
    else:
        dishes[name] = _edited(Dish, dishes.get(name), fields, opened, today.rules.currency)
    return _with_dishes(today.menu, dishes)


def _with_dishes(menu: Menu, edited: Mapping[str | None, Dish]) -> Menu:
    with _refusing_faults():
        return Menu(renames.after_dish_edits(menu, edited), menu.groups.values())


def save_dish(session: Session, name: str | None, fields: Fields | None, opened: Dish | None = None) -> None:
    today = shop.load(session, lock=True)
    shop.save_menu(session, menu_with_dish(today, name, fields, opened), still_sample=today.sample_menu)


def rename_section(session: Session, name: str, new_name: str) -> None:
    today = shop.load(session, lock=True)
    _require(name, today.menu.categories)
    dishes: dict[str | None, Dish] = {**today.menu.dishes}  # type: ignore[dict-item]
    for dish in today.menu.categories[name]:
        dishes[dish.name] = _edited(Dish, dish, {"category": new_name}, None, today.rules.currency)
    shop.save_menu(session, _with_dishes(today.menu, dishes), still_sample=today.sample_menu)


def add_alias(session: Session, name: str, alias: str) -> None:
    add_aliases(session, {name: [alias]})


def add_aliases(session: Session, aliases: Mapping[str, Iterable[str]]) -> None:
    today = shop.load(session, lock=True)
    dishes: dict[str | None, Dish] = {**today.menu.dishes}  # type: ignore[dict-item]
    for name, new in aliases.items():
        _require(name, today.menu.dishes)
        fields = {"aliases": list(dict.fromkeys([*dishes[name].aliases, *new]))}
        dishes[name] = _edited(Dish, dishes[name], fields, None, today.rules.currency)
    shop.save_menu(session, _with_dishes(today.menu, dishes), still_sample=today.sample_menu)


def menu_with_group(today: Shop, name: str | None, fields: Fields | None, opened: Group | None = None) -> Menu:
    """Like `menu_with_dish`. A row of `options` that renames one has its old name under "was"."""
    menu, currency = today.menu, today.rules.currency
    _require(name, menu.groups)
    stored, new, renamed = menu.groups.get(name or ""), None, {}
    if fields is not None:
        options = _edited_options(stored, fields["options"], opened or stored, currency)
        new = _edited(Group, stored, {**fields, "options": options}, opened, currency)
        renamed = {row["was"]: str(one_line(row["name"])) for row in fields["options"] if "was" in row}
    with _refusing_faults():
        if stored:
            return Menu(*renames.after_group_edit(menu, stored, new, renamed))
        return Menu(menu.dishes.values(), filter(None, [*menu.groups.values(), new]))


def save_group(session: Session, name: str | None, fields: Fields | None, opened: Group | None = None) -> None:
    today = shop.load(session, lock=True)
    shop.save_menu(session, menu_with_group(today, name, fields, opened), still_sample=today.sample_menu)


def _edited_options(stored: Group | None, rows: Iterable[Fields], opened: Group | None, currency: str) -> list[Option]:
    """A row for each option to keep, with its name and its changed fields. What others added or removed stays so."""
    now, then = ({option.name: option for option in group.options} if group else {} for group in (stored, opened))
    options = []
    for row in rows:
        name, fields = row.get("was", row.get("name", "")), {key: row[key] for key in row if key != "was"}
        if (name in now) == (name in then):
            options.append(_edited(Option, now.get(name), fields, then.get(name), currency))
        elif name in now or row.keys() != {"name"}:
            raise _overtaken(f"the option {name}")
    return [*options, *(option for name, option in now.items() if name not in then)]


def stock_option(session: Session, key: OptionId, available: bool) -> None:
    today = shop.load(session, lock=True)
    _require(key.group, today.menu.groups)
    group = today.menu.groups[key.group]
    options = tuple(o.model_copy(update={"available": available}) if o.name == key.name else o for o in group.options)
    groups = {**today.menu.groups, key.group: group.model_copy(update={"options": options})}
    shop.save_menu(session, Menu(today.menu.dishes.values(), groups.values()), still_sample=today.sample_menu)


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
