"""State an allergy, or take one back, with no chat."""

import streamlit as st

from orderbot.ordering.allergens import MAJOR, UNNAMED, is_same
from orderbot.ordering.menu import Menu
from orderbot.ordering.state import State
from orderbot.ordering.words import listed
from orderbot.safeguards.allergies import notice
from orderbot.tools.calls import Call
from orderbot.web.markup import div, inert
from orderbot.web.pending import press


def show(menu: Menu, known: list[str]) -> None:
    picked = f"allergies-{known}"
    if known:
        st.html(div("warning", f"Your allergies: {', '.join(known)}"))
    with st.expander("Any other allergies?" if known else "Any allergies?", type="compact", key="allergies"):
        st.pills(
            "Allergies",
            [*known, *(major for major in MAJOR if not any(is_same(major, name) for name in known))],
            default=known,
            selection_mode="multi",
            format_func=inert,
            key=picked,
            on_change=lambda: _save(known, st.session_state[picked]),
            label_visibility="collapsed",
            wrap=True,
        )
        # In no form, so that it counts as soon as the customer taps anything else.
        st.text_input("Another allergy", max_chars=200, key="another-allergy", on_change=_save_typed, args=(menu,))


def _save_typed(menu: Menu) -> None:
    typed = notice(menu, State(), f"allergic to {st.session_state['another-allergy']}").allergies
    _save([], [name for name in typed if name != UNNAMED])
    st.session_state["another-allergy"] = ""


def _save(before: list[str], after: list[str]) -> None:
    added, dropped = [name for name in after if name not in before], [name for name in before if name not in after]
    calls = [
        *(Call("drop_allergy", {"allergen": name}) for name in dropped),
        *(Call("note_allergy", {"allergen": name}) for name in added),
    ]
    if calls:
        press(f"I'm allergic to {listed(added)}" if added else f"I'm not allergic to {listed(dropped)}", *calls)
