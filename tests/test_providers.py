"""Both paths against each provider's rules, which are scripted from its documentation and its users' reports."""

from dataclasses import replace

import pytest

from orderbot.engines.model_client import ModelClient, ModelFailure, Prompt, Round
from orderbot.store.schema import open_database
from orderbot.tools.calls import Call
from orderbot.tools.registry import for_models
from tests.support.providers.base import INPUT, KEY, OUTPUT, Reply
from tests.support.providers.chat import DeepSeek, Gemini, Mistral, OllamaCompatible, OpenAIChat
from tests.support.providers.native import Anthropic, Native, Ollama
from tests.support.providers.responses import OpenAIResponses
from tests.support.scripted import Raw
from tests.support.shops import Counter, cart_of

PROVIDERS = [OpenAIChat, OpenAIResponses, Gemini, Mistral, DeepSeek, OllamaCompatible, Anthropic, Ollama]
TOOLS = [tool.model_schema for tool in for_models().values()]
PROMPT = Prompt("You take orders. {Menu}: 炒饭", "a {water}", "[Earlier: hello]\n", TOOLS)
WATER, SOUP = ("add_items", {"items": [{"name": "water"}]}), ("search_menu", {"query": "soupe à l'oignon"})


def on(providers):
    pairs = [pytest.param((kind, path), id=f"{kind.__name__}-{path}") for kind in providers for path in kind.paths]
    return pytest.mark.parametrize("provider", pairs, indirect=True)


@pytest.fixture
def provider(request):
    kind, path = request.param
    with kind() as server:
        server.client = ModelClient(path, server.settings())
        server.client.connect()
        yield server
    assert not server.refusals and not server.replies


def play(provider, *replies, prompt=PROMPT):
    """One turn, in which each reply is answered and sent back."""
    proposals = []
    for reply in replies:
        provider.replies.append(reply)
        proposals.append(proposal := provider.client.ask(prompt, 30))
        results = [f"Result {at}" for at in range(len(proposal.calls))]
        prompt = replace(prompt, rounds=[*prompt.rounds, Round(proposal, results, "" if results else "Try again.")])
    return proposals


@on(PROVIDERS)
def test_a_turn_of_several_steps(provider):
    first, second, last = play(provider, Reply([SOUP, WATER]), Reply([WATER], "One moment."), Reply(text="Enjoy!"))
    assert (first.calls, first.text) == ([Call(*SOUP), Call(*WATER)], "")
    assert (second.calls, second.text) == ([Call(*WATER)], "One moment.")
    assert (last.calls, last.text) == ([], "Enjoy!")
    assert (last.input_tokens, last.cached_tokens, last.output_tokens) == (INPUT, provider.cached, OUTPUT)
    assert not any(each.is_cut_off for each in (first, second, last))
    sent = str(provider.requests[-1])
    assert all(words in sent for words in ("{Menu}: 炒饭", "[Earlier: hello]", "a {water}", "Result 1", "One moment."))


@on(PROVIDERS)
def test_an_order_with_a_repair(provider):
    counter = Counter(open_database("sqlite://"), provider.settings(), provider.client.path)
    order = ("place_order", {"items": [{"name": "chop suey", "quantity": 2}], "address": "321 Street"})
    provider.replies += [Reply([("place_order", {"items": 7})]), Reply([order])]
    assert cart_of(counter.say("two chop suey to 321 Street")) == "2 Chop Suey"
    assert counter.say("yes").order.total == "30.00"


@on(PROVIDERS)
def test_a_prompt_without_tools(provider):
    written = '{"name": "Chop Suey", "arguments": {}}'
    (proposal,) = play(provider, Reply(text=written), prompt=Prompt("Name it.", "Chop Suey"))
    assert (proposal.calls, proposal.text) == ([], written) and not provider.requests[0].get("tools")


@on(PROVIDERS)
@pytest.mark.parametrize("text", ["It is free.", ""])
def test_a_reply_with_no_call_is_sent_back_with_a_remark(provider, text):
    assert play(provider, Reply(text=text), Reply([WATER]))[1].calls == [Call(*WATER)]
    assert text in str(provider.requests[1]) and "Try again." in str(provider.requests[1])


@on(PROVIDERS)
def test_a_name_that_no_function_could_have_is_not_sent_back(provider):
    first, _ = play(provider, Reply([("give discount!", {}), WATER]), Reply([WATER]))
    assert first.calls == [Call("give discount!", {}), Call(*WATER)]
    assert "give discount!" not in str(provider.requests[1])


@on(kind for kind in PROVIDERS if not issubclass(kind, Native))
@pytest.mark.parametrize("broken", ['{"items": [{"name": "jasm', '{"quantity": NaN}'])
def test_broken_arguments_keep_their_place_and_are_not_sent_back(provider, broken):
    first, _ = play(provider, Reply([("add_items", broken), WATER]), Reply([WATER]))
    assert first.calls == [Call("add_items", broken), Call(*WATER)]
    assert broken not in str(provider.requests[1])


@on([OpenAIChat, OpenAIResponses, Mistral, OllamaCompatible, Ollama])
def test_a_call_written_as_text_is_a_call(provider):
    written = 'Sure. <tool_call>{"name": "add_items", "arguments": {"items": [{"name": "water"}]}}</tool_call>'
    first, _ = play(provider, Reply(text=written), Reply(text="Enjoy!"))
    assert (first.calls, first.text) == ([Call(*WATER)], "Sure.")


@on(PROVIDERS)
def test_a_reply_that_is_cut_off_says_so(provider):
    first, second = play(provider, Reply([WATER], end="length"), Reply(text="We have", end="length"))
    assert first.is_cut_off and second.is_cut_off and first.calls == [Call(*WATER)]


@on([OpenAIChat, OpenAIResponses, Gemini, Anthropic])
def test_a_filtered_reply_is_cut_off(provider):
    first, _ = play(provider, Reply(end="filter"), Reply([WATER]))
    assert first.is_cut_off and not first.text


@on(PROVIDERS)
def test_a_busy_server_is_asked_once_more(provider):
    provider.replies += [503, Reply(text="Hello!"), 529, 503]
    assert provider.client.ask(PROMPT, 30).text == "Hello!"
    with pytest.raises(ModelFailure, match="HTTP 503"):
        provider.client.ask(PROMPT, 30)
    assert len(provider.requests) == 4


@on([OpenAIChat, OpenAIResponses, Anthropic, Ollama])
def test_a_server_that_is_down(provider):
    with type(provider)() as gone:
        settings = gone.settings()
    with pytest.raises(ModelFailure, match="cannot be reached") as failure:
        ModelClient(provider.client.path, settings).ask(PROMPT, 30)
    assert failure.value.about == "server"


@on([Ollama])
def test_ollamas_context_holds_the_whole_budget_in_chinese(provider):
    play(provider, Reply([WATER]), prompt=replace(PROMPT, instructions="饭" * provider.settings().budget))
    assert provider.requests[0]["options"]["num_predict"] == PROMPT.most_tokens


@on([Gemini])
def test_the_scripted_gemini_refuses_a_keyword_that_the_real_one_does(provider):
    parameters = {"type": "object", "properties": {"n": {"type": "number", "exclusiveMaximum": 9}}}
    tool = {"type": "function", "function": {"name": "count", "description": "Count.", "parameters": parameters}}
    with pytest.raises(ModelFailure, match="schema was refused"):
        provider.client.ask(replace(PROMPT, tools=[tool]), 30)
    assert "exclusiveMaximum" in provider.refusals.pop()


def error(message, **more):
    return {"error": {"message": f"{message} ({KEY}, 321 Street)", **more}}


ERRORS = [
    (OpenAIChat, 400, error("Invalid value"), "request", "refused as invalid"),
    (OpenAIChat, 400, error("Too many tokens", code="context_length_exceeded"), "too_long", "ORDERBOT_PROMPT_BUDGET"),
    (OpenAIChat, 400, error("The response was filtered", code="content_filter"), "request", "content filter"),
    (OpenAIChat, 400, error("'reasoning_effort' does not support 'none'"), "request", "ORDERBOT_REASONING_EFFORT"),
    (OpenAIChat, 400, error("Failed to call a function", failed_generation="credit balance"), "request", "unreadable"),
    (OpenAIChat, 401, error("Incorrect API key provided"), "server", "key was refused"),
    (OpenAIChat, 403, error("Country, region, or territory not supported"), "server", "may not use"),
    (OpenAIChat, 403, error("Your input was flagged"), "request", "content filter"),
    (OpenAIChat, 404, error("The model does not exist"), "server", "no such model"),
    (OpenAIChat, 404, error("This model is only supported in v1/responses"), "server", "ORDERBOT_OPENAI_API"),
    (OpenAIChat, 429, error("You exceeded your current quota", code="insufficient_quota"), "server", "out of credit"),
    (OpenAIChat, 429, error("Rate limit reached"), "server", "rate limit"),
    (OpenAIResponses, 400, error("Your input exceeds the context window of this model"), "too_long", "too long"),
    (Gemini, 400, [error("API key not valid. Please pass a valid API key.")], "server", "key was refused"),
    (Gemini, 400, [error("The input token count exceeds the maximum")], "too_long", "too long"),
    (Mistral, 400, {"object": "error", "message": "Invalid model: mistral-smol"}, "server", "no such model"),
    (Mistral, 422, {"object": "error", "message": {"detail": [{"input": "credit balance"}]}}, "request", "invalid"),
    (DeepSeek, 402, error("Insufficient Balance"), "server", "out of credit"),
    (OllamaCompatible, 400, error("gemma:2b does not support tools"), "server", "takes no tools"),
    (OllamaCompatible, 400, error("the request exceeds the available context size"), "too_long", "too long"),
    (Anthropic, 400, error("prompt is too long: 210000 tokens > 200000 maximum"), "too_long", "too long"),
    (Anthropic, 400, error("Your credit balance is too low"), "server", "out of credit"),
    (Anthropic, 401, error("invalid x-api-key"), "server", "key was refused"),
    (Ollama, 404, {"error": "model 'llama3.2:3b' not found"}, "server", "no such model"),
    (Ollama, 500, {"error": "error parsing tool call: raw='321 Street'"}, "request", "unreadable"),
]


@pytest.mark.parametrize(
    ("provider", "status", "body", "about", "cause"),
    [((kind, path), *rest) for kind, *rest in ERRORS for path in kind.paths],
    indirect=["provider"],
)
def test_a_failure_has_a_cause_that_quotes_nothing(provider, status, body, about, cause):
    provider.replies.append(Raw(status, body))
    with pytest.raises(ModelFailure, match=f"HTTP {status}: .*{cause}") as failure:
        provider.client.ask(PROMPT, 30)
    assert failure.value.about == about and len(provider.requests) == 1
    assert KEY not in str(failure.value) and "321 Street" not in str(failure.value)
