"""The kitchen's screen."""

from collections.abc import Callable, Sequence

import streamlit as st

from orderbot.menu_files import editing
from orderbot.ordering.rules import Rules
from orderbot.ordering.status import OPEN, Status
from orderbot.store import conversations, inbox, orders, shop
from orderbot.store.tables import Conversation, Order, Turn
from orderbot.web.context import on_tap, show_notice, staff_reading
from orderbot.web.markup import div, table, transcript
from orderbot.web.ticket import ticket

_POLL_SECONDS = 1.5
_SHOWN = 15
_COLUMNS: dict[Status, tuple[str, str, Status]] = {
    "new": ("New", "Accept", "accepted"),
    "accepted": ("Cooking", "Ready", "ready"),
    "ready": ("Ready", "Completed", "completed"),
}
_CHIME = """<script>/* {} */ {{
  const audio = window.orderbotAudio ??= new AudioContext();
  audio.resume();
  [880, 1175, 1568].forEach((pitch, step) => {{
    const tone = new OscillatorNode(audio, {{frequency: pitch}}), start = audio.currentTime + step * 0.22;
    tone.connect(new GainNode(audio, {{gain: 0.4}})).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.2);
  }});
}}</script>"""


def pause_switch(rules: Rules) -> None:
    key = f"paused-{rules.paused}"
    st.toggle(
        "Pause new orders",
        rules.paused,
        key=key,
        on_change=on_tap(editing.pause, not rules.paused),
    )


@st.fragment(run_every=_POLL_SECONDS)
def show() -> None:
    with staff_reading() as session:
        rules, counts = shop.load(session).rules, orders.open_counts(session)
        cooking, recent = orders.in_kitchen(session, _SHOWN), orders.newest(session, 30)
        calling = [(row, conversations.turns(session, row.id, 6)) for row in inbox.wanting_help(session)]
    with st.container(horizontal=True, vertical_alignment="center"):
        pause_switch(rules)
        testing = st.button("Test the sound", help="A browser stays silent until someone has tapped the page.")
        _chime(
            {
                *(str(order.number) for order in recent if order.status == "new"),
                *(f"{row.id}{row.help_asked_at}" for row, _ in calling),
            },
            testing,
        )
        show_notice(as_toast=True)
    with st.container():
        for row, turns in calling:
            _call_for_help(row, turns, rules)
    for status, column in zip(OPEN, st.columns(3), strict=True):
        with column:
            st.html(div("heading", f"{_COLUMNS[status][0]} ({counts.get(status, 0)})"))
            for order in (order for order in cooking if order.status == status):
                _card(order, rules, status)
            if counts.get(status, 0) > _SHOWN:
                st.caption(f"{counts[status] - _SHOWN} more will show as these are done.")
    finished = [(f"Order {order.number}", order.status, order.name) for order in recent if order.status not in OPEN]
    if finished:
        st.html(table(("Lately finished", "", ""), finished[:8]))


def _call_for_help(row: Conversation, turns: Sequence[Turn], rules: Rules) -> None:
    since = (row.help_asked_at or row.updated_at).astimezone(rules.zone)
    said = div("called", transcript((turn.message, turn.reply) for turn in turns))
    with st.container(border=True, key=f"card-{row.id}"):
        st.html(div("", div("heading", f"A customer needs a person, since {since:%H:%M}"), said))
        st.button("Dealt with", key=f"helped-{row.id}", on_click=on_tap(inbox.set_help, row.id, None))


def _chime(waiting: set[str], testing: bool) -> None:
    """The script runs again whenever its text changes."""
    rings = st.session_state.get("rings", 0) + bool(testing or waiting - st.session_state.get("heard", set()))
    st.session_state.update(rings=rings, heard=waiting)
    st.html(_CHIME.format(rings) if rings else "<span></span>", unsafe_allow_javascript=True, width="content")


def _card(order: Order, rules: Rules, status: Status) -> None:
    _, label, then = _COLUMNS[status]
    seen = f"{order.number}-{order.version}"

    def button(label: str, action: Callable[[], None]) -> None:
        st.button(label, key=f"{label}-{seen}", on_click=action)

    number, version = order.number or 0, order.version
    with st.container(border=True, key=f"card-{order.number}"):
        st.html(ticket(order, rules.zone))
        st.button(
            label,
            key=f"next-{seen}",
            type="primary",
            width="stretch",
            on_click=on_tap(orders.move, number, then, version),
        )
        with st.container(horizontal=True, gap="xsmall"):
            if status != "ready":
                button("−5 min", on_tap(orders.delay, number, -5, version))
                button("+10 min", on_tap(orders.delay, number, 10, version))
            st.link_button("Print", f"/staff/ticket/{order.number}")
            with st.popover("Reject", key=f"reject-{seen}"):
                button(f"Yes, reject order {order.number}", on_tap(orders.move, number, "rejected", version))
