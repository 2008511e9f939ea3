"""The results on the Compare page. Each mode has a card, so they stand side by side on a desk and stack on a phone."""

from collections.abc import Iterable

import streamlit as st
from markupsafe import Markup

from orderbot.compare import SUMMARY_HEADER, Comparison, Report, Run
from orderbot.compare.grading import Check
from orderbot.compare.report import Summary
from orderbot.compare.runs import PlayedTurn
from orderbot.web.charts import bar_chart
from orderbot.web.markup import div, inert, row, tag
from orderbot.web.traces import calls_html, figures

_SHOWN = 50
_CHARTED = {"Exact, %": "exact_percent", "Model calls": "model_calls", "Tokens": "tokens", "Seconds": "seconds"}


def show(report: Report) -> None:
    st.html(_cards((summary.mode, _summary_html(summary)) for summary in report.summary))
    if any(summary.reader_stepped_in for summary in report.summary):
        st.warning("Where the model failed, the reader stepped in. Those cases are not answered, and are not graded.")
    comparisons = sorted(report.comparisons, key=lambda each: (not each.differs, not each.concerns))
    for each in comparisons[:_SHOWN]:
        title = f"{'⚠' if each.concerns else '✓'} {each.verdict.capitalize()}: {inert(each.case)}"
        with st.expander(title, expanded=len(comparisons) == 1):
            st.html(_comparison_html(each))
    if comparisons[_SHOWN:]:
        st.caption(f"The download has the other {len(comparisons) - _SHOWN} cases.")
    st.download_button(
        "Download the results as JSON", report.model_dump_json(indent=1), "compare.json", "application/json"
    )
    if report.summary[1:]:
        _charts(report.summary)


def _charts(summaries: list[Summary]) -> None:
    """A mode with no score has no bar, since an empty one would read as a score of nothing."""
    charts = {
        title: bars
        for title, field in _CHARTED.items()
        if (bars := [(each.mode, getattr(each, field)) for each in summaries if getattr(each, field) is not None])
    }
    for column, (title, bars) in zip(st.columns(len(charts)), charts.items(), strict=True):
        with column:
            bar_chart(bars, title, sideways=True, height=180)


def _cards(contents: Iterable[tuple[str, Markup]]) -> Markup:
    return div("cards", *(div("card", div("name", mode), content) for mode, content in contents))


def _summary_html(summary: Summary) -> Markup:
    return div("", *(row(title, cell) for title, cell in zip(SUMMARY_HEADER[1:], summary.cells[1:], strict=True)))


def _comparison_html(comparison: Comparison) -> Markup:
    runs = comparison.runs
    sections = [div("heading", "In the end"), _cards((run.mode, _ending_html(run, comparison)) for run in runs)]
    for number, turn in enumerate(runs[0].turns):
        sections += [
            div("bubble said", turn.message),
            _cards((run.mode, _turn_html(run.turns[number])) for run in runs),
        ]
    return div("comparison", *sections)


def _ending_html(run: Run, comparison: Comparison) -> Markup:
    facts, marked = run.facts, comparison.differences if run.answered else ()
    rows = [
        div("differs" if label in marked else "", _labelled(label, facts[label].shown if label in facts else "none"))
        for label in comparison.labels
        if label in facts or label in marked
    ]
    grade = div("" if run.exact else "warning", run.grade)
    return div("", grade, *map(_failure_html, run.failed), *(rows or [div("", "An empty cart, and no order.")]))


def _failure_html(check: Check) -> Markup:
    return div("failure", tag("b", check.key), _labelled("Expected", check.expected), _labelled("Actual", check.actual))


def _labelled(label: str, text: str) -> Markup:
    return div("", tag("span", f"{label}: ", style="small"), text)


def _turn_html(turn: PlayedTurn) -> Markup:
    trouble = div("warning", "; ".join(turn.trace.trouble))
    return div("", turn.reply, calls_html(turn.trace, with_results=False), trouble, div("small", figures(turn.trace)))
