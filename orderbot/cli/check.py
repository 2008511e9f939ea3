"""The `check` command."""

from time import monotonic
from typing import Annotated

import typer

from orderbot.engines.model_client import ModelClient, ModelFailure, Prompt, Proposal
from orderbot.engines.paths.dialects import dialect_of
from orderbot.ordering.refusal import Refusal
from orderbot.settings import MODEL_HELP, Mode, Settings
from orderbot.tools.calls import fault_in
from orderbot.tools.registry import for_models

commands = typer.Typer()

_INSTRUCTIONS = "You take orders for a restaurant, by calling functions.\nMenu: Spring Roll, Chop Suey, Jasmine Tea."
_MESSAGE = "Please add two spring rolls to my order."
_LEAST_SECONDS = 120  # longer than a turn, to tell a slow model from a dead one


@commands.command()
def check(mode: Annotated[Mode | None, typer.Option(help="Try the path that this mode uses.")] = None) -> None:
    """Make one real call to the model, and say what is wrong."""
    settings = Settings()
    mode = mode or settings.mode
    if not settings.has_model:
        raise Refusal(MODEL_HELP)
    if mode == "offline":
        raise Refusal("The mode is offline, which asks no model. Try --mode auto.")
    client = ModelClient(settings.auto_path if mode == "auto" else mode, settings)
    print(f"Asking {settings.model} on the {client.path} path, {_where(settings)}.", flush=True)
    client.connect()
    prompt = Prompt(_INSTRUCTIONS, _MESSAGE, tools=[tool.model_schema for tool in for_models().values()])
    started = monotonic()
    try:
        proposal = client.ask(prompt, max(settings.deadline, _LEAST_SECONDS))
    except ModelFailure as failure:
        raise Refusal(f"The call failed: {failure}.") from failure
    seconds = monotonic() - started
    print(f"It answered in {seconds:.1f} s: {proposal.input_tokens:,} tokens in, {proposal.output_tokens:,} out.")
    if fault := _fault(proposal):
        raise Refusal(fault)
    if seconds > settings.deadline:
        raise Refusal(f"It works, but a turn may take only {settings.deadline:g} s. Raise ORDERBOT_DEADLINE.")
    print(f"All is well: it called {proposal.calls[0].name}.")


def _where(settings: Settings) -> str:
    if not settings.speaks_openai:
        return f"through {settings.provider}'s own API"
    api = "the Responses API" if dialect_of(settings).uses_responses else "Chat Completions"
    return f"through {api} at {settings.openai_address.netloc.rpartition('@')[2]}"  # without a password


def _fault(proposal: Proposal) -> str | None:
    if proposal.is_cut_off:
        return "Its reply was cut off or refused. If the model thinks at length, set ORDERBOT_REASONING_EFFORT lower."
    if not proposal.calls:
        return "It was asked for two spring rolls, and called no function. Choose a model that is trained to use tools."
    if any(map(fault_in, proposal.calls)):
        return "It called a function wrongly. Turns will need repairs, so a stronger model would do better."
    return None
