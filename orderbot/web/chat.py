"""The customer's page."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from orderbot.dispatcher import Trace
from orderbot.ordering.questions import Question
from orderbot.settings import MODEL_HELP, MODES, Mode
from orderbot.store import conversations
from orderbot.store.tables import Turn
from orderbot.tools.calls import Call
from orderbot.tools.obstacles import Button, WhatWouldYouLike
from orderbot.tools.visit import Visit
from orderbot.web import browse, cart, language_picker, pending
from orderbot.web.context import dispatcher, visitor
from orderbot.web.dish_dialog import MOST_PILLS
from orderbot.web.markup import div, inert, transcript
from orderbot.web.traces import schemas_html, trace_html
from orderbot.wording import message, say, speaking

_SHOWN_TURNS = 40
_QUICK_SECONDS = 0.2  # a turn this quick is drawn once, with its reply


def show(may_experiment: bool) -> None:
    caller = visitor()
    mode = st.session_state.get("mode") if may_experiment else None
    for job in pending.running(caller)[-1:]:
        job.thread.join(_QUICK_SECONDS)
    working = pending.running(caller)
    with st.container():  # before any read of the database, which may be what failed
        while pending.errors():
            st.error(inert(pending.errors().pop(0)))
    with dispatcher().view(caller) as visit:
        turns = conversations.turns(visit.session, caller.conversation, _SHOWN_TURNS, visit.state.since)
    st.session_state["spoken"] = visit.state.language  # for what goes wrong before it can be read again
    with speaking(visit.state.language):
        _page(visit, turns, working, mode)
    if may_experiment:
        with st.sidebar:
            _side_panel(turns)
    if working:
        _wait_for(working[0])


def _page(visit: Visit, turns: Sequence[Turn], working: Sequence[pending.Job], mode: Mode | None) -> None:
    send = partial(pending.say, mode=mode, shown=visit.state.awaited)
    _banner(visit)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        talk, menu = st.tabs([message("page.chat"), message("page.menu")], key="tab", on_change="rerun")
        with talk:
            _conversation(visit, turns, working, mode)
            st.chat_input(
                say(WhatWouldYouLike()),
                key="message",
                on_submit=lambda: send(st.session_state["message"] or ""),
            )
        if menu.open:
            with menu, st.container(height=480, border=False, key="browse"):
                browse.show(visit)
    while pending.replies():
        reply = pending.replies().pop(0)
        if menu.open:  # the chat, where it is also written, is hidden
            st.toast("  \n".join(map(inert, reply.splitlines())), duration="long" if reply.count("\n") > 1 else "short")
    with right:
        cart.show(visit)


def _banner(visit: Visit) -> None:
    rules = visit.rules
    ways = message("page.ways", ways=rules.ways)
    ways = ways[:1].upper() + ways[1:]
    facts = say(rules.why_closed(visit.now)) or message("page.open", ways=ways, minutes=rules.ready_minutes)
    small = div("small", " · ".join(filter(None, (facts, rules.phone.replace("-", "\u2011")))))
    with st.container(key="banner"):
        st.html(div("banner", div("title", rules.name), small))
        language_picker.show()


def _conversation(visit: Visit, turns: Sequence[Turn], working: Sequence[pending.Job], mode: Mode | None) -> None:
    state = visit.state
    greeting = ("", message("page.welcome_back" if state.remembered else "page.welcome", name=visit.rules.name))
    traced = [(turn, Trace.model_validate_json(turn.trace)) for turn in turns]
    # Of several button presses in a row, the last reply says all that the others did.
    pressed = [trace.engine == "button" and not turn.order_number for turn, trace in traced]
    shown = [
        (turn.message, turn.reply, trace.talk)
        for (turn, trace), this, following in zip(traced, pressed, [*pressed[1:], False], strict=False)
        if not (this and following)
    ]
    with st.container(height=420, border=False, key="talk", autoscroll=True):
        st.html(transcript([greeting, *shown, *((job.said, "") for job in working)]))
        if working:
            st.html(div("bubble reply working", message("page.working")))
        elif state.proposal:
            picks = [message("page.cancel_order", number=number) for number in state.proposal.numbers]
            _quick_replies(visit, [*(picks[:8] or [say(Button("yes"))]), message("page.no")], "offline")
        elif state.offers:
            _quick_replies(visit, [offer.label for offer in state.offers], "offline")
        elif state.questions:
            _answers(state.questions[0])
        elif not turns or (state.remembered and not state.cart.lines and not state.visit_orders):
            _quick_replies(visit, _suggestions(visit), mode)


def _suggestions(visit: Visit) -> list[str]:
    dishes = [dish.name for dish in visit.menu.dishes.values() if dish.available]
    about_a_dish = [message("page.ask_price", dish=dishes[len(dishes) // 3])] if dishes else []
    is_a_regular = visit.state.remembered and visit.state.orders_placed
    usual = [message("page.ask_usual"), message("page.ask_last")] if is_a_regular else []
    return [*usual, message("page.ask_menu"), *about_a_dish, message("page.ask_hours")]


def _quick_replies(visit: Visit, replies: Sequence[str], mode: Mode | None) -> None:
    shown = visit.state.awaited  # in the key too, so that a click on an older Yes never lands on this one
    with st.container(horizontal=True, gap="xsmall"):
        for reply in dict.fromkeys(replies):
            st.button(inert(reply), key=f"say-{shown}-{reply}", on_click=pending.say, args=(reply, mode, shown))


def _answers(question: Question) -> None:
    def answer(choice: str) -> None:
        pending.press(choice, Call("answer_question", {"choice": choice}))

    with st.container(horizontal=True):
        for choice in question.candidates[:MOST_PILLS]:
            st.button(inert(choice), key=f"answer-{choice}", on_click=answer, args=(choice,))
        skip = Call("remove_item", {"item_name": question.item.name})
        st.button(message("page.skip"), on_click=pending.press, args=(message("page.skip"), skip))


def _side_panel(turns: Sequence[Turn]) -> None:
    settings = dispatcher().settings
    st.radio("Mode", MODES, index=MODES.index(settings.mode), key="mode", horizontal=True, persist_state="session")
    st.html(div("small", f"Model: {settings.model}" if settings.has_model else MODEL_HELP))
    traces = (trace_html(turn.message, Trace.model_validate_json(turn.trace)) for turn in reversed(turns))
    st.html(div("", div("heading", "How each turn was answered"), *traces, schemas_html()))


def _wait_for(job: pending.Job) -> None:
    heartbeat = st.empty()
    while job.thread.is_alive():
        job.thread.join(0.1)
        heartbeat.empty()  # where Streamlit notices a new click
    st.rerun()
