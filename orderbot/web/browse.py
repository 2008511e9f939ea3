"""The menu, for a customer to look through and pick from."""

from collections.abc import Sequence
from secrets import token_hex

import streamlit as st

from orderbot.ordering import allergens
from orderbot.ordering.choosing import Item, Unclear, choose
from orderbot.ordering.menu import Dish, Group, Menu, OptionId
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.words import fold
from orderbot.tools.browsing import price_of
from orderbot.tools.registry import Call
from orderbot.tools.suitability import recorded_allergens
from orderbot.tools.visit import Visit
from orderbot.web import pending
from orderbot.web.markup import div, inert, row

_PAGE = 20
_MOST_PILLS = 12


def pick_dishes(menu: Menu, key: str) -> Sequence[Dish]:
    """A search box, the sections, and one page of what they select."""
    query = fold(
        st.text_input("Search", placeholder="Search the menu", label_visibility="collapsed", key=f"{key}-search")
    )
    sections = list(menu.categories)
    if query or not sections:
        dishes = [
            dish
            for dish in menu.dishes.values()
            if all(word in fold(" ".join((dish.name, *dish.aliases))) for word in query.split())
        ]
    elif len(sections) > _MOST_PILLS:
        dishes = menu.categories[st.selectbox("Section", sections, key=f"{key}-list", label_visibility="collapsed")]
    else:
        chosen = st.pills(
            "Section",
            sections,
            default=sections[0],
            required=True,
            format_func=inert,
            key=f"{key}-section",
            label_visibility="collapsed",
            wrap=True,
        )
        dishes = menu.categories.get(chosen or "", menu.categories[sections[0]])
    if not dishes:
        st.caption("No dish found.")
    starts = range(0, len(dishes), _PAGE)
    start = (
        st.selectbox(
            "Page",
            starts,
            format_func=lambda at: f"Dishes {at + 1} to {min(at + _PAGE, len(dishes))}",
            label_visibility="collapsed",
        )
        if starts[1:]
        else 0
    )
    return dishes[start : start + _PAGE]


def show(visit: Visit) -> None:
    for dish in pick_dishes(visit.menu, "browse"):
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            choices = allergens.as_it_comes(visit.menu, dish)
            warning = allergens.warning(visit.menu, dish, choices, visit.state.allergies)
            facts = " ".join(
                [recorded_allergens(visit.menu, dish, choices), *(f"{diet.capitalize()}." for diet in dish.diets)]
            )
            name = row(dish.name, price_of(visit.menu, visit.rules, dish), "name")
            st.html(div("dish", name, div("", dish.description), div("small", facts), div("warning", warning)))
            if not dish.available:
                st.button("Sold out", key=f"add-{dish.name}", disabled=True)
            elif not dish.option_groups:
                st.button("Add", key=f"add-{dish.name}", on_click=_add, args=(dish, 1, []))
            elif st.button("Add", key=f"add-{dish.name}"):
                st.dialog(inert(dish.name))(_choose)(visit, dish, token_hex())


def _add(dish: Dish, quantity: int, options: list[str]) -> None:
    pending.press(
        f"Add {quantity} × {dish.name}",
        Call("add_items", {"items": [{"name": dish.name, "quantity": quantity, "options": options}]}),
    )


def _choose(visit: Visit, dish: Dish, opening: str) -> None:
    """Each opening has its own widgets, so that nothing left in one dialog turns up in the next."""
    with st.form(f"choose-{opening}", border=False):
        options = [wish for group in visit.menu.groups_of(dish) for wish in _choose_in(visit, dish, group, opening)]
        note = st.text_input("A request for the kitchen", max_chars=100, key=f"request-{opening}")
        quantity = st.number_input("Quantity", 1, visit.rules.max_quantity, key=f"quantity-{opening}")
        if st.form_submit_button("Add to order", type="primary", width="stretch"):
            wishes = [*options, *filter(None, [note.strip()])]
            try:
                choose(visit.menu, Item(name=dish.name, options=wishes), 1)
            except (Unclear, Refusal) as trouble:
                st.error(inert(str(trouble)))
            else:
                _add(dish, quantity, wishes)
                st.rerun()


def _choose_in(visit: Visit, dish: Dish, group: Group, opening: str) -> list[str]:
    stocked = {option.name: option for option in group.options if option.available}
    defaults = [name for name, option in stocked.items() if option.default]

    def priced(name: str) -> str:
        return inert(f"{name} +{visit.rules.show(stocked[name].price)}" if stocked[name].price else name)

    label, key = inert(group.label + (" (required)" if group.min else "")), f"choose-{opening}-{group.name}"
    if group.max == 1:
        one = st.pills(label, list(stocked), default=next(iter(defaults), None), format_func=priced, key=key, wrap=True)
        chosen = [one] if one else []
    else:
        chosen = st.pills(
            label, list(stocked), default=defaults, format_func=priced, key=key, selection_mode="multi", wrap=True
        )
    left_off = [name for name in defaults if name not in chosen and not (group.max == 1 and chosen)]
    return [
        prefix + visit.menu.option_label(dish, OptionId(group.name, name))
        for prefix, names in (("", chosen), ("no ", left_off))
        for name in names
    ]
