"""Show how a turn came about."""

import json

from markupsafe import Markup

from orderbot.dispatcher import Trace
from orderbot.engines.trace import CallRecord, Step
from orderbot.web.markup import div, tag

_ENGINES = {"reader": "reader (no model)", "direct": "model, direct", "langchain": "model, through LangChain"}


def call_text(call: CallRecord) -> str:
    return f"{call.name}({json.dumps(call.arguments, ensure_ascii=False)})"


def _call_html(call: CallRecord) -> Markup:
    return div("code", tag("b", call_text(call)), f"\n→ {call.result or 'done'}")


def figures(trace: Trace) -> str:
    engine = _ENGINES.get(trace.engine, trace.engine)
    return f"{engine} · {trace.seconds * 1000:,.0f} ms · model calls: {len(trace.steps)} · tokens: {trace.tokens:,}"


def trace_html(message: str, trace: Trace, *, with_steps: bool = False) -> Markup:
    steps = (_step_html(number, step) for number, step in enumerate(trace.steps, 1) if with_steps)
    trouble = div("warning", "; ".join(trace.trouble))
    return tag("p", div("name", message), div("small", figures(trace)), trouble, *steps, *map(_call_html, trace.calls))


def _step_html(number: int, step: Step) -> Markup:
    title = f"Step {number}: {step.seconds:.2f} s, {step.input_tokens:,} tokens in, {step.output_tokens:,} out"
    sent = (
        div("code", tag("b", f"{each['role']}: "), each.get("content") or json.dumps(each.get("tool_calls")))
        for each in step.sent
    )
    answered = (div("code", call_text(call), call.result and f"\n→ {call.result}") for call in step.calls)
    return tag(
        "details",
        tag("summary", title),
        div("small", "Sent"),
        *sent,
        div("small", "Answered"),
        div("code", step.text),
        *answered,
    )
