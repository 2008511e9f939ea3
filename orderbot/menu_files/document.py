"""Menu JSON: the one format that holds everything, so that export and import round-trip."""

import json
import re
from decimal import Decimal
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from orderbot.menu_files.incoming import Incoming, check_dish_count
from orderbot.ordering.menu import Dish, Group, Menu, Option
from orderbot.ordering.refusal import Refusal, explain
from orderbot.ordering.rules import Rules, known_currency

Model = TypeVar("Model", bound=BaseModel)
_PARTS = {"restaurant": dict, "option_groups": list, "items": list}
_MOST_VALUES = 700_000
_LONGEST_RECORD = 200_000  # characters; each bad value in one costs memory for an error of its own


def as_document(menu: Menu, rules: Rules) -> dict[str, Any]:
    def written(thing: BaseModel) -> dict[str, Any]:
        fields = thing.model_dump(mode="json", context={"currency": rules.currency})
        for part in (fields, *fields.get("options", ())):
            if part.get("allergens", ()) is None:
                del part["allergens"]
        return fields

    return {
        "restaurant": written(rules),
        "option_groups": [written(group) for group in menu.groups.values()],
        "items": [written(dish) for dish in menu.dishes.values()],
    }


def write_json(menu: Menu, rules: Rules) -> str:
    return json.dumps(as_document(menu, rules), indent=2, ensure_ascii=False)


def read_json(text: str, currency: str) -> Incoming:
    if sum(map(text.count, ",[{")) > _MOST_VALUES:
        raise Refusal(f"The file has more than {_MOST_VALUES:,} values, which is the most that can be imported.")
    try:
        return _from_document(json.loads(text, parse_float=_number, object_pairs_hook=_tidy_keys), currency)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Refusal(f"The file is not valid JSON: {cause}.") from None


def _number(text: str) -> Decimal:
    if len(text) > 50 or re.search(r"[eE][+-]?\d{3}", text):  # 1e999999 takes minutes to make a whole number of
        raise ValueError(f"the number {text[:20]} is out of range")
    return Decimal(text)


def _tidy_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    tidied = {"_".join(key.lower().replace("-", " ").split()): value for key, value in pairs}
    if len(tidied) < len(pairs):
        raise ValueError(f"an object has a key twice, among {', '.join(key for key, _ in pairs[:12])}")
    return tidied


def _from_document(document: object, currency: str) -> Incoming:
    if not isinstance(document, dict) or not document.get("items"):
        raise Refusal('Menu JSON needs an "items" list with at least one dish.')
    for part, kind in _PARTS.items():
        if not isinstance(document.get(part) or kind(), kind):
            raise Refusal(f'"{part}" must be {"a list" if kind is list else "an object"}.')
    rules, items, groups = document.get("restaurant") or {}, document["items"], document.get("option_groups") or []
    check_dish_count(len(items))
    try:
        currency = known_currency(rules.get("currency", currency))
    except ValueError as error:
        raise Refusal(f"restaurant: {error}.") from None
    incoming = Incoming(rules=rules)
    incoming.groups = [validated(Group, group, f"Option group {at}", currency) for at, group in enumerate(groups, 1)]
    incoming.dishes = [validated(Dish, item, f"Item {at}", currency) for at, item in enumerate(items, 1)]
    incoming.assigns_groups = any("option_groups" in item for item in items)
    options = [option for group in groups for option in group.get("options") or ()]
    unread = set(document) - set(_PARTS)
    for model, parts in ((Rules, [rules]), (Dish, items), (Group, groups), (Option, options)):
        unread |= {key for part in parts for key in part} - set(model.model_fields)
    incoming.left_out = [f'The key "{key}": not part of menu JSON' for key in sorted(unread)]
    return incoming


def validated(model: type[Model], fields: object, where: str, currency: str) -> Model:
    """Read fields whose prices are written as people write them. An error says where and why."""
    if isinstance(fields, dict):
        where += f' ("{fields["name"][:200]}")' if isinstance(fields.get("name"), str) and model is not Rules else ""
        if len(str(fields)) > _LONGEST_RECORD:
            raise Refusal(f"{where}: it is over {_LONGEST_RECORD:,} characters long.")
        may_be_null = {name for name, field in model.model_fields.items() if field.default is None}
        fields = {key: value for key, value in fields.items() if value is not None or key in may_be_null}
    try:
        return model.model_validate(fields, context={"currency": currency})
    except ValidationError as error:
        raise Refusal(f"{where}: {explain(error)}.") from None
