"""State an allergy, or take one back, with no chat."""

import streamlit as st

from orderbot.ordering.allergens import MAJOR, UNNAMED, is_same
from orderbot.ordering.menu import Menu
from orderbot.ordering.state import State
from orderbot.safeguards.allergies import notice
from orderbot.tools.calls import Call
from orderbot.web.context import in_this_language
from orderbot.web.markup import div, inert
from orderbot.web.pending import press
from orderbot.wording import current_language, food_name, message


def show(menu: Menu, known: list[str]) -> None:
    picked = f"allergies-{current_language()}-{known}"
    names = [*known, *(major for major in MAJOR if not any(is_same(major, name) for name in known))]
    labels = {name: inert(food_name(name)) for name in names}
    if known:
        st.html(div("warning", message("page.your_allergies", allergies=known)))
    with st.expander(
        message("page.other_allergies" if known else "page.any_allergies"), type="compact", key="allergies"
    ):
        st.pills(
            message("page.allergies"),
            names,
            default=known,
            selection_mode="multi",
            format_func=labels.__getitem__,
            key=picked,
            on_change=in_this_language(lambda: _save(known, st.session_state[picked])),
            label_visibility="collapsed",
            wrap=True,
        )
        # In no form, so that it counts as soon as the customer taps anything else.
        st.text_input(
            message("page.another_allergy"),
            max_chars=200,
            key="another-allergy",
            on_change=in_this_language(_save_typed),
            args=(menu,),
        )


def _save_typed(menu: Menu) -> None:
    typed = notice(
        menu, State(language=current_language()), f"allergic to {st.session_state['another-allergy']}"
    ).allergies
    _save([], [name for name in typed if name != UNNAMED])
    st.session_state["another-allergy"] = ""


def _save(before: list[str], after: list[str]) -> None:
    added, dropped = [name for name in after if name not in before], [name for name in before if name not in after]
    calls = [
        *(Call("drop_allergy", {"allergen": name}) for name in dropped),
        *(Call("note_allergy", {"allergen": name}) for name in added),
    ]
    if calls:
        press(message("page.allergic" if added else "page.not_allergic", allergies=added or dropped), *calls)
