"""Clear all that one visitor has sent to the kitchen."""

import streamlit as st

from orderbot.store.backlog import Backlog
from orderbot.store.changes import Change
from orderbot.web.markup import div
from orderbot.web.undo import undoable

_ASKED = "to clear"


def clear_button(waiting: Backlog, conversation: str | None, origin: str, key: str) -> None:
    """Where a sender has several orders or several calls. A prankster who changes cookies still has one origin."""
    own, shared = waiting.of_conversation(conversation), waiting.of_origin(origin)
    choices = {"this visitor": own} if own else {}
    if len(shared) > len(own):
        choices["this key" if origin.startswith("key") else "this network"] = shared
    if any(sent.orders[1:] or sent.calls[1:] for sent in choices.values()):
        st.button("Clear…", key=f"clear-{key}", on_click=st.session_state.update, args=({_ASKED: choices},))


def confirmation() -> None:
    """It outlasts redraws, and clears just what it counted when it opened."""
    if choices := st.session_state.get(_ASKED):
        st.dialog("Clear orders and calls", on_dismiss=_close)(_ask)(choices)


def _close() -> None:
    st.session_state.pop(_ASKED, None)


def _ask(choices: dict[str, Backlog]) -> None:
    for source, sent in choices.items():
        st.html(div("", div("name", f"From {source}"), div("small", _cautions(sent))))
        what = _how_many(sent)
        clear = undoable(f"{what} cleared", Change.move, sent, "rejected")
        if st.button(f"Clear {what}", key=f"clear {source}", type="primary", on_click=clear):
            _close()
            st.rerun()
    st.caption("Orders are rejected, and calls count as dealt with. You can undo it.")


def _how_many(sent: Backlog) -> str:
    counts = {"order": len(sent.orders), "call": len(sent.calls)}
    return " and ".join(f"{count} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count)


def _cautions(sent: Backlog) -> str:
    """Signs that real customers are among them: everyone on the restaurant's Wi-Fi shares a network."""
    allergies = [*(order.allergies for order in sent.orders), *(call.help_is_for_allergy for call in sent.calls)]
    counts = {
        "Visitors": len({order.conversation_id for order in sent.orders} | {call.id for call in sent.calls}),
        "Already accepted": sum(order.status != "new" for order in sent.orders),
        "With an allergy": sum(map(bool, allergies)),
    }
    return " ".join(f"{label}: {count}." for label, count in counts.items() if count)
