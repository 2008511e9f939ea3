"""The menu, for a customer to look through and pick from."""

from collections.abc import Sequence

import streamlit as st
from markupsafe import Markup

from orderbot.ordering import allergens
from orderbot.ordering.dishes import Dish
from orderbot.ordering.items import Item
from orderbot.ordering.menu import Menu
from orderbot.ordering.outcome import Sentences
from orderbot.ordering.words import fold
from orderbot.tools.descriptions import facts_of, on_sale, price_of, warning_for
from orderbot.tools.records import recorded_allergens
from orderbot.tools.visit import Visit
from orderbot.web import dish_dialog
from orderbot.web.context import in_this_language
from orderbot.web.markup import div, inert, row
from orderbot.wording import food_name, message, say

_PAGE = 20


def pick_dishes(menu: Menu, key: str) -> Sequence[Dish]:
    """A search box, the sections, and one page of what they select."""
    query = fold(
        st.text_input(
            message("page.search"),
            placeholder=message("page.search_menu"),
            label_visibility="collapsed",
            key=f"{key}-search",
        )
    )
    sections = list(menu.categories)
    if query or not sections:
        dishes = [dish for dish in menu.dishes.values() if _matches(dish, query)]
    elif len(sections) > dish_dialog.MOST_PILLS:
        dishes = menu.categories[
            st.selectbox(message("page.section"), sections, key=f"{key}-list", label_visibility="collapsed")
        ]
    else:
        chosen = st.pills(
            message("page.section"),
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
        st.caption(message("page.no_dish"))
    starts = range(0, len(dishes), _PAGE)
    pages = {at: message("page.dishes", first=at + 1, last=min(at + _PAGE, len(dishes))) for at in starts}
    start = (
        st.selectbox(
            message("page.page"),
            starts,
            format_func=pages.__getitem__,
            label_visibility="collapsed",
        )
        if starts[1:]
        else 0
    )
    return dishes[start : start + _PAGE]


def _matches(dish: Dish, query: str) -> bool:
    words = fold(" ".join((dish.name, *dish.aliases, *dish.tags)))
    return query.strip("# ") == fold(dish.code) != "" or all(word in words for word in query.split())


def show(visit: Visit) -> None:
    for dish in pick_dishes(visit.menu, "browse"):
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            st.html(_card(visit, dish))
            key, stock = f"add-{dish.name}", on_sale(visit, dish)
            if stock != "on_sale":
                st.button(message(f"page.{stock}"), key=key, disabled=True)
            elif not (dish.option_groups or dish.parts):
                st.button(
                    message("page.add"),
                    key=key,
                    on_click=in_this_language(dish_dialog.add),
                    args=(Item(name=dish.name),),
                )
            elif st.button(message("page.add"), key=key):
                dish_dialog.open_for(visit, dish)


def _card(visit: Visit, dish: Dish) -> Markup:
    record = recorded_allergens(visit.menu, allergens.as_it_comes(visit.menu, dish))
    diets = (message("page.sentence", text=food_name(diet).capitalize()) for diet in dish.diets)
    facts = say(Sentences([facts_of(dish), record, *diets]))
    name = f"{dish.code}. {dish.name}" if dish.code else dish.name
    heading = row(name, say(price_of(visit.menu, visit.rules, dish)), "name")
    parts = ", ".join(part.name if part.count == 1 else f"{part.count} × {part.name}" for part in dish.parts)
    warning = div("warning", say(warning_for(visit, dish)))
    return div("dish", heading, div("", dish.description or parts), div("small", facts), warning)
