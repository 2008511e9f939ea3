"""The fields for the parts of a set meal or a deal."""

from collections.abc import Iterable, Sequence
from typing import Any

import streamlit as st

from orderbot.ordering.dishes import Dish
from orderbot.ordering.menu import Menu
from orderbot.store.shop import Shop
from orderbot.web.markup import inert
from orderbot.web.menu_forms import Typed, new_opening

_BLANK: Typed = {"name": "", "count": 1, "from": [], "default": None, "upcharges": {}, "with": [], "free": 0}


def as_typed(part: Typed, menu: Menu) -> Typed:
    """With each name spelt as the lists to pick from spell it, since a file may have other capitals."""
    sources = _spelt(part["from"], [*menu.categories, *menu.dishes])
    dishes = _dishes_of(menu, sources)
    return part | {
        "from": sources,
        "default": next(iter(_spelt([part["default"] or ""], dishes)), None),
        "upcharges": {own: price for name, price in part["upcharges"].items() for own in _spelt([name], dishes)},
        "with": _spelt(part["with"], _options_of(menu, dishes)),
    }


def show(today: Shop, deal: Dish | None, old: Sequence[Typed], opening: str) -> list[Typed]:
    st.caption("A set meal or a deal is made of other dishes, with a part for each course. Its price covers them all.")
    parts: dict[str, Typed] = st.session_state.setdefault(f"{opening}-parts", {new_opening(): part for part in old})
    typed = []
    for key, part in parts.items():
        with st.container(border=True):
            typed.append(_part(today, deal, part, key))
            st.button("Remove this part", key=f"{key}-remove", on_click=_remove, args=(parts, key))
    st.button("Add a part", key=f"{opening}-add", on_click=parts.update, args=({new_opening(): _BLANK},))
    return typed


def _remove(parts: dict[str, Typed], key: str) -> None:
    parts.pop(key, None)


def _part(today: Shop, deal: Dish | None, old: Typed, key: str) -> Typed:
    menu = today.menu

    def several(label: str, field: str, names: Sequence[str], **more: Any) -> list[str]:
        chosen = [name for name in old[field] if name in names]
        return st.multiselect(label, names, chosen, key=f"{key}-{field}", select_all=False, **more)

    left, right = st.columns([2, 1])
    typed: Typed = {
        "name": left.text_input("Name of the part", old["name"], placeholder="Main", key=f"{key}-name"),
        "count": right.number_input("How many", 1, 1000, old["count"], key=f"{key}-count"),
        "from": several(
            "Dishes or sections to choose from",
            "from",
            _sources(menu, deal),
            format_func=lambda name: name if name in menu.dishes else f"Any of {name}",
            placeholder="With one dish, nothing is asked",
        ),
    }
    dishes = _dishes_of(menu, typed["from"])
    defaults = ["", *dishes]
    default = st.selectbox(
        "Unless it is swapped",
        defaults,
        defaults.index(old["default"]) if old["default"] in dishes else 0,
        format_func=lambda name: name or "Ask the customer",
        key=f"{key}-default",
    )
    typed["default"], typed["upcharges"] = default or None, {}
    for name in several("Dishes that cost more", "upcharges", dishes, placeholder="None"):
        label = inert(f"Upcharge for {name} ({today.rules.currency})")
        typed["upcharges"][name] = st.text_input(label, old["upcharges"].get(name, ""), key=f"{key}-upcharge-{name}")
    left, right = st.columns([2, 1])
    with left:
        typed["with"] = several(
            "Options that are fixed and free", "with", _options_of(menu, dishes), placeholder="None"
        )
    typed["free"] = right.number_input("More free options", 0, 1000, old["free"], key=f"{key}-free")
    return typed


def _sources(menu: Menu, deal: Dish | None) -> list[str]:
    """A deal cannot hold a deal. A dish hides a section of its name."""
    dishes = [dish for dish in menu.dishes.values() if not dish.parts and dish is not deal]
    taken = {name.casefold() for name in menu.dishes}
    sections = dict.fromkeys(dish.category for dish in dishes if dish.category.casefold() not in taken)
    return [*sections, *(dish.name for dish in dishes)]


def _dishes_of(menu: Menu, sources: Iterable[str]) -> list[str]:
    named = ([menu.dishes[name]] if name in menu.dishes else menu.categories[name] for name in sources)
    return list(dict.fromkeys(dish.name for dishes in named for dish in dishes if not dish.parts))


def _options_of(menu: Menu, dishes: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(key.name for name in dishes for key in menu.options_of(menu.dishes[name])))


def _spelt(names: Iterable[str], known: Iterable[str]) -> list[str]:
    spellings = {name.casefold(): name for name in known}
    return list(dict.fromkeys(spellings[name.casefold()] for name in names if name.casefold() in spellings))
