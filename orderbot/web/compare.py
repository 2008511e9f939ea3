"""The same conversations through each mode, side by side."""

import streamlit as st

from orderbot import compare
from orderbot.compare import Case, Report, Run
from orderbot.ordering.refusal import Refusal
from orderbot.settings import MODEL_HELP, Mode
from orderbot.store import limits, shop
from orderbot.store.shop import Shop
from orderbot.web import compare_report
from orderbot.web.context import dispatcher, is_staff, visitor
from orderbot.web.markup import inert
from orderbot.web.traces import schemas_html

_TYPED, _SAMPLE, _FILE = "A conversation", "The sample cases", "A file of cases"
_EXAMPLE = "How much does the chop suey cost?\nI want to order two chop suey to 321 Street\nyes"
_MOST_TURNS_SIGNED_OUT = 100


def show() -> None:
    with dispatcher().database.read() as session:
        today, signed_in = shop.load(session), is_staff(session)
    st.header("Compare the modes")
    st.caption("Each mode plays in a throwaway copy of the restaurant. Nothing reaches the kitchen.")
    possible = _possible_modes(signed_in)
    picked = st.pills("Modes", possible, default=possible, selection_mode="multi")
    modes = [mode for mode in possible if mode in picked]
    try:
        cases = _cases(today)
        if st.button("Compare", type="primary", disabled=not (cases and modes)):
            _play(cases, modes, today, signed_in)
    except Refusal as refusal:
        st.error(inert(str(refusal)))
    if runs := st.session_state.get("runs"):
        if len(runs) < st.session_state["planned"]:
            st.warning("The run was stopped part of the way. These are its results so far.")
        compare_report.show(Report.of(runs))
    st.html(schemas_html())


def _possible_modes(signed_in: bool) -> list[Mode]:
    if not dispatcher().settings.has_model:
        st.info(inert(MODEL_HELP))
        return ["auto", "offline"]
    if not signed_in:
        st.info("The modes that use the model spend the day's tokens. [Sign in as staff](/signin) to play them.")
        return ["offline"]
    return list(compare.COMPARED)


def _cases(today: Shop) -> list[Case]:
    source = st.radio("Play", [_TYPED, *([_SAMPLE] if today.sample_menu else []), _FILE], horizontal=True)
    if source == _TYPED:
        typed = st.text_area("One message a line", _EXAMPLE if today.sample_menu else "", max_chars=10_000)
        turns = [line for line in typed.splitlines() if line.strip()]
        if len(turns) > compare.MOST_TURNS:
            raise Refusal(f"A conversation here has at most {compare.MOST_TURNS} messages.")
        return [Case(id="Your conversation", turns=turns)] if turns else []
    if source == _SAMPLE:
        return compare.read_cases(compare.SAMPLE_CASES.read_bytes())
    file = st.file_uploader("One JSON case a line", ["jsonl"])
    return compare.read_cases(file.getvalue()) if file else []


def _play(cases: list[Case], modes: list[Mode], today: Shop, signed_in: bool) -> None:
    real, turns = dispatcher(), sum(len(case.turns) for case in cases)
    if not signed_in:
        if turns > _MOST_TURNS_SIGNED_OUT:
            raise Refusal(f"Sign in as staff to play more than {_MOST_TURNS_SIGNED_OUT} messages.")
        allowance = visitor().message_limits
        with real.database.write() as session:
            if limits.reached(session, allowance, real.clock()):
                raise Refusal("That is a lot of messages at once. Please wait a minute.")
            limits.spend(session, allowance, real.clock(), turns)
    runs: list[Run] = []
    planned = len(cases) * len(modes)
    st.session_state.update(runs=runs, planned=planned)
    progress = st.progress(0.0, "Starting…")
    for run in compare.play_all(cases, modes, today.menu, today.rules, real.settings, real.database):
        runs.append(run)
        progress.progress(len(runs) / planned, f"Played {len(runs)} of {planned}")
    progress.empty()
