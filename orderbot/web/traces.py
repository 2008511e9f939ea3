"""Show how a turn came about."""

import json

from markupsafe import Markup

from orderbot.dispatcher import Trace
from orderbot.engines.trace import CallRecord, Step
from orderbot.tools.registry import for_models
from orderbot.web.markup import div, tag

_ENGINES = {"reader": "reader (no model)", "direct": "model, direct", "langchain": "model, through LangChain"}


def call_text(call: CallRecord) -> str:
    return f"{call.name}({json.dumps(call.arguments, ensure_ascii=False)})"


def calls_html(trace: Trace, *, with_results: bool = True) -> Markup:
    """Each with who made it, since the safeguards and the reader add calls to a model's."""
    return Markup().join(
        div(
            "code",
            tag("i", _maker(call, trace), ": "),
            tag("b", call_text(call)),
            f"\n→ {call.result or 'done'}" if with_results else "",
        )
        for call in trace.calls
    )


def _maker(call: CallRecord, trace: Trace) -> str:
    return trace.engine if trace.engine in ("button", "api") else call.by


def figures(trace: Trace) -> str:
    stepped_in = trace.engine == "reader" and trace.trouble
    engine = "reader, in the model's place" if stepped_in else _ENGINES.get(trace.engine, trace.engine)
    return f"{engine} · {trace.seconds * 1000:,.0f} ms · model calls: {len(trace.steps)} · tokens: {trace.tokens:,}"


def trace_html(message: str, trace: Trace, *, with_steps: bool = False) -> Markup:
    steps = (_step_html(number, step) for number, step in enumerate(trace.steps, 1) if with_steps)
    trouble = div("warning", "; ".join(trace.trouble))
    return div("trace", div("name", message), div("small", figures(trace)), trouble, *steps, calls_html(trace))


def schemas_html() -> Markup:
    """The same with every request, so a page shows them once."""
    functions = [
        tag("details", tag("summary", name), div("code", json.dumps(each.model_schema, indent=1, ensure_ascii=False)))
        for name, each in for_models().items()
    ]
    title = f"The {len(functions)} function schemas that a model is sent"
    return tag("details", tag("summary", title), *functions, style="schemas")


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
        div("small", "Sent: the start of the instructions, and what was new in this step"),
        *sent,
        div("small", "Answered"),
        div("code", step.text),
        *answered,
    )
