"""The same conversations through each mode, side by side."""

import streamlit as st

from orderbot import compare
from orderbot.compare import Case, Report, Run
from orderbot.ordering.refusal import Refusal
from orderbot.settings import MODEL_HELP, Mode
from orderbot.store import limits, shop
from orderbot.store.shop import Shop
from orderbot.web.charts import bar_chart
from orderbot.web.context import dispatcher, is_staff, visitor
from orderbot.web.markup import div, inert, table
from orderbot.web.traces import call_text, figures

_TYPED, _SAMPLE, _FILE = "A conversation", "The sample cases", "A file of cases"
_EXAMPLE = "How much does the chop suey cost?\nI want to order two chop suey to 321 Street\nyes"
_MOST_TURNS_SIGNED_OUT = 100
_SHOWN = 50


def show() -> None:
    settings = dispatcher().settings
    with dispatcher().database.read() as session:
        today, signed_in = shop.load(session), is_staff(session)
    st.header("Compare the modes")
    st.caption("Each mode plays in a throwaway copy of the restaurant. Nothing reaches the kitchen.")
    if not settings.has_model:
        st.info(inert(MODEL_HELP))
    possible = [mode for mode in compare.COMPARED if settings.has_model or mode in ("auto", "offline")]
    modes = st.pills("Modes", possible, default=possible, selection_mode="multi")
    try:
        cases = _cases(today)
        if st.button("Compare", type="primary", disabled=not (cases and modes)):
            _play(cases, modes, today, signed_in)
    except Refusal as refusal:
        st.error(inert(str(refusal)))
    if runs := st.session_state.get("runs"):
        if len(runs) < st.session_state["planned"]:
            st.warning("The run was stopped part of the way. These are its results so far.")
        _report(Report.of(runs))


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


def _report(report: Report) -> None:
    st.html(table(compare.SUMMARY_HEADER, (summary.cells for summary in report.summary)))
    measures = {"Exact, %": "exact_percent", "Model calls": "model_calls", "Tokens": "tokens", "Seconds": "seconds"}
    charted = {title: field for title, field in measures.items() if getattr(report.summary[0], field) is not None}
    for column, (title, field) in zip(st.columns(len(charted)), charted.items(), strict=True):
        with column:
            bar_chart(
                [(each.mode, getattr(each, field) or 0) for each in report.summary], title, sideways=True, height=180
            )
    st.download_button(
        "Download the results as JSON", report.model_dump_json(indent=1), "compare.json", "application/json"
    )
    cases = sorted(
        compare.by_case(report.runs).items(),
        key=lambda case: (not compare.differ(case[1]), all(run.exact for run in case[1])),
    )
    for case, runs in cases[:_SHOWN]:
        verdict = (
            "⚠ The modes differ"
            if case in report.differing
            else "✗ All wrong"
            if runs[0].exact is False
            else "✓ The modes agree"
        )
        with st.expander(f"{verdict}: {inert(case)}", expanded=len(cases) == 1):
            _side_by_side(runs)
    if cases[_SHOWN:]:
        st.caption(f"The download has the other {len(cases) - _SHOWN} cases.")


def _side_by_side(runs: list[Run]) -> None:
    rows: list[list[object]] = []
    for turns in zip(*(run.turns for run in runs), strict=True):
        cells = (
            div(
                "",
                turn.reply,
                *(div("code", call_text(call)) for call in turn.trace.calls),
                div("warning", "; ".join(turn.trace.trouble)),
                div("small", figures(turn.trace)),
            )
            for turn in turns
        )
        rows.append([div("name", turns[0].message), *cells])
    rows.append(
        [div("name", "In the end"), *(div("warning" if run.exact is False else "name", run.ending) for run in runs)]
    )
    st.html(table(["", *(run.mode for run in runs)], rows))
