"""Menu JSON: the one format that holds everything, so that export and import round-trip."""

import json
import re
from decimal import Decimal
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo

from orderbot.menu_files.incoming import Incoming, check_dish_count
from orderbot.ordering.dishes import Dish, Group, Option, Part
from orderbot.ordering.menu import Menu
from orderbot.ordering.refusal import Refusal, explain
from orderbot.ordering.rules import Rules, known_currency

Model = TypeVar("Model", bound=BaseModel)
_TOP_KEYS = {"complete": bool, "restaurant": dict, "option_groups": list, "items": list}
_KINDS = {bool: "true or false", dict: "an object", list: "a list"}
_NESTED: dict[str, type[BaseModel]] = {"options": Option, "parts": Part}
# Most dishes and groups have no use for these, so an export has them only where they say something.
_RARE_KEYS = {
    Dish: {"allergens", "code", "tags", "pieces", "serves", "hours", "fulfilment", "parts"},
    Part: {"count", "default", "upcharges", "fixed", "free"},
    Group: {"halves", "free", "repeats"},
    Option: {"allergens", "prices"},
}
_MOST_VALUES = 700_000
_LONGEST_RECORD = 200_000  # characters; each bad value in one costs memory for an error of its own


def as_document(menu: Menu, rules: Rules) -> dict[str, Any]:
    return {
        "complete": True,
        "restaurant": _written(rules, rules.currency),
        "option_groups": [_written(group, rules.currency) for group in menu.groups.values()],
        "items": [_written(dish, rules.currency) for dish in menu.dishes.values()],
    }


def _written(thing: BaseModel, currency: str) -> dict[str, Any]:
    model = type(thing)
    rare = {name: model.model_fields[name] for name in _RARE_KEYS.get(model, ())}
    unused = {
        name for name, field in rare.items() if getattr(thing, name) == field.get_default(call_default_factory=True)
    }
    fields = thing.model_dump(mode="json", context={"currency": currency}, exclude=unused)
    return fields | {
        key: [_written(each, currency) for each in getattr(thing, key)] for key in _NESTED if key in fields
    }


def write_json(menu: Menu, rules: Rules) -> str:
    return json.dumps(as_document(menu, rules), indent=2, ensure_ascii=False)


def read_json(text: str, currency: str) -> Incoming:
    if sum(map(text.count, ",[{")) > _MOST_VALUES:
        raise Refusal(f"The file has more than {_MOST_VALUES:,} values, which is the most that can be imported.")
    try:
        return _from_document(json.loads(text, parse_float=_number, object_pairs_hook=_distinct), currency)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Refusal(f"The file is not valid JSON: {cause}.") from None


def _number(text: str) -> Decimal:
    if len(text) > 50 or re.search(r"[eE][+-]?\d{3}", text):  # 1e999999 takes minutes to make a whole number of
        raise ValueError(f"the number {text[:20]} is out of range")
    return Decimal(text)


def _distinct(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise ValueError(f"an object has a key twice, among {', '.join(key for key, _ in pairs[:12])}")
    return found


def _tidy_keys(record: dict[str, Any]) -> dict[str, Any]:
    """Only its own: the keys of `prices` and `upcharges` are names, and stay as they are written."""
    return _distinct([("_".join(key.lower().replace("-", " ").split()), value) for key, value in record.items()])


@cache
def _keys_of(model: type[BaseModel]) -> dict[str, FieldInfo]:
    return {field.alias or name: field for name, field in model.model_fields.items()}


def _known(record: Any, model: type[BaseModel], unread: set[str]) -> Any:
    """The record with only the keys of its model. The others are added to `unread`."""
    if not isinstance(record, dict):
        return record
    fields = _tidy_keys(record)
    unread |= fields.keys() - _keys_of(model)
    fields = {key: value for key, value in fields.items() if key in _keys_of(model)}
    for key, inner in _NESTED.items():
        if isinstance(fields.get(key), list):
            fields[key] = [_without_nulls(_known(each, inner, unread), inner) for each in fields[key]]
    return fields


def _without_nulls(record: Any, model: type[BaseModel]) -> Any:
    """A null is as good as no key, except where it has a meaning of its own."""
    if not isinstance(record, dict):
        return record
    may_be_null = {key for key, field in _keys_of(model).items() if field.default is None}
    return {key: value for key, value in record.items() if value is not None or key in may_be_null}


def _from_document(parsed: object, currency: str) -> Incoming:
    document = _tidy_keys(parsed) if isinstance(parsed, dict) else {}
    if not document.get("items"):
        raise Refusal('Menu JSON needs an "items" list with at least one dish.')
    for key, kind in _TOP_KEYS.items():
        if not isinstance(document.get(key) or kind(), kind):
            raise Refusal(f'"{key}" must be {_KINDS[kind]}.')
    check_dish_count(len(document["items"]))
    unread = document.keys() - _TOP_KEYS
    rules = _known(document.get("restaurant") or {}, Rules, unread)
    groups = [_known(group, Group, unread) for group in document.get("option_groups") or ()]
    items = [_known(item, Dish, unread) for item in document["items"]]
    try:
        currency = known_currency(rules.get("currency", currency))
    except ValueError as error:
        raise Refusal(f"restaurant: {error}.") from None
    incoming = Incoming(rules=rules, can_hold_deals=True, is_complete=bool(document.get("complete")))
    incoming.groups = [validated(Group, group, f"Option group {at}", currency) for at, group in enumerate(groups, 1)]
    incoming.dishes = [validated(Dish, item, f"Item {at}", currency) for at, item in enumerate(items, 1)]
    incoming.assigns_groups = any("option_groups" in item for item in items)
    incoming.left_out = [f'The key "{key}": not part of menu JSON' for key in sorted(unread)]
    return incoming


def validated(model: type[Model], fields: object, where: str, currency: str) -> Model:
    """Read fields whose prices are written as people write them. An error says where and why."""
    if isinstance(fields, dict):
        where += f' ("{fields["name"][:200]}")' if isinstance(fields.get("name"), str) and model is not Rules else ""
        if len(str(fields)) > _LONGEST_RECORD:
            raise Refusal(f"{where}: it is over {_LONGEST_RECORD:,} characters long.")
    try:
        return model.model_validate(_without_nulls(fields, model), context={"currency": currency})
    except ValidationError as error:
        raise Refusal(f"{where}: {explain(error)}.") from None
