"""What the settings make of a model's name, and what is read from a reply. The replies are scripted."""

import sys
from dataclasses import replace

import pytest
from langchain.chat_models import base
from langchain_openai.data._profiles import _PROFILES
from pydantic import ValidationError

from orderbot.engines.model_client import ModelClient, ModelFailure, Prompt, Proposal, Round
from orderbot.engines.paths.dialects import dialect_of
from orderbot.engines.paths.reading import calls_and_words
from orderbot.settings import PROVIDERS, Settings
from orderbot.tools.calls import Call
from orderbot.tools.registry import for_models
from tests.support.scripted import calls, says

PROMPT = Prompt("You take orders.", "a tea", tools=[tool.model_schema for tool in for_models().values()])
TEA, ARGUMENTS = Call("add_items", {"items": [{"name": "tea"}]}), '{"items": [{"name": "tea"}]}'
WRITTEN = f'{{"name": "add_items", "arguments": {ARGUMENTS}}}'
LOCAL = "http://127.0.0.1:8080/v1"
both_paths = pytest.mark.parametrize("path", ["direct", "langchain"])


def settings(model, url=None, key=None, **more):
    return Settings(_env_file=None, model=model, openai_base_url=url, openai_api_key=key, **more)


@pytest.mark.parametrize(
    ("given", "name", "path", "is_small"),
    [
        (("gpt-6-luna", None, "sk"), "gpt-6-luna", "direct", False),
        (("openai:gpt-6-luna", None, "sk"), "gpt-6-luna", "direct", False),
        (("ft:gpt-5.4-mini:shop::a1", None, "sk"), "ft:gpt-5.4-mini:shop::a1", "direct", False),
        (("llama3.2:3b", LOCAL), "llama3.2:3b", "direct", True),
        (("mistral:7b", "http://kitchen:11434/v1", "any"), "mistral:7b", "direct", True),
        (("openai:deepseek:7b", LOCAL), "deepseek:7b", "direct", True),
        (("ollama:llama3.2:3b", None, "sk"), "llama3.2:3b", "langchain", True),
        (("anthropic:claude-haiku-4-5",), "claude-haiku-4-5", "langchain", False),
        (("google:gemini-3-flash",), "gemini-3-flash", "langchain", False),
    ],
)
def test_a_models_name(given, name, path, is_small):
    made = settings(*given)
    assert made.has_model and (made.model_name, made.auto_path, made.budget < 20_000) == (name, path, is_small)


def test_the_providers_are_langchains():
    assert set(PROVIDERS) == set(base._BUILTIN_PROVIDERS)


@pytest.mark.parametrize(
    ("made", "uses_responses", "effort"),
    [
        (settings("gpt-6-luna"), True, "none"),
        (settings("gpt-6.2-sol", "https://eu.api.openai.com/v1"), True, "low"),
        (settings("gpt-5.4-mini-2026-03-17"), True, "none"),
        (settings("ft:gpt-5.4-mini:shop::a1"), True, "none"),
        (settings("gpt-5.5-pro"), True, None),
        (settings("o4-mini"), True, "low"),
        (settings("gpt-4.1"), False, None),
        (settings("unheard-of"), False, None),
        (settings("gpt-6-luna", LOCAL), False, "none"),
        (settings("gpt-oss:20b", LOCAL), False, None),
        (settings("gpt-6-luna", openai_api="chat"), False, "none"),
        (settings("qwen3", LOCAL, openai_api="responses", reasoning_effort="high"), True, "high"),
    ],
)
def test_the_api_and_the_effort(made, uses_responses, effort):
    dialect = dialect_of(made)
    assert (dialect.uses_responses, dialect.effort) == (uses_responses, effort)


def test_each_model_that_langchain_lists_takes_its_effort():
    for name, profile in _PROFILES.items():
        assert dialect_of(settings(name)).effort in [None, *profile.get("reasoning_effort_levels", ())], name


@pytest.mark.parametrize("url", ["localhost:11434/v1", "http://host:port/v1"])
def test_a_base_url_is_a_web_address(url):
    with pytest.raises(ValidationError, match="must be a web address"):
        settings("any", url)


def test_a_providers_key_is_read_from_the_environment_and_then_from_the_file(tmp_path, monkeypatch):
    file = tmp_path / ".env"
    file.write_text("ORDERBOT_MODEL=google:gemini\nGEMINI_API_KEY=filed\nANTHROPIC_API_KEY=another\n")
    assert Settings(_env_file=file).provider_key.get_secret_value() == "filed"
    monkeypatch.setenv("GOOGLE_API_KEY", "set")
    assert Settings(_env_file=file).provider_key.get_secret_value() == "set"
    assert Settings(_env_file=file, model="ollama:qwen3").provider_key is None


@pytest.mark.parametrize(
    ("path", "name", "key", "advice"),
    [
        ("direct", "ollama:qwen3", None, "Use the mode langchain or auto"),
        ("langchain", "anthropic:claude", None, "ANTHROPIC_API_KEY is not set"),
        ("langchain", "ollama:qwen3", None, r'pip install -e "\.\[ollama\]"'),
        ("langchain", "google:gemini", "key", r'pip install -e "\.\[google\]"'),
        ("langchain", "groq:llama", "key", "pip install langchain-groq"),
    ],
)
def test_what_is_missing_is_named(model, monkeypatch, path, name, key, advice):
    base._get_chat_model_creator.cache_clear()
    for package in ("langchain_ollama", "langchain_google_genai", "langchain_groq"):
        monkeypatch.setitem(sys.modules, package, None)
    client = ModelClient(path, model.settings(model=name, provider_key=key, provider_url=model.url))
    client.connect()
    with pytest.raises(ModelFailure, match=advice):
        client.ask(PROMPT, 30)


@pytest.mark.parametrize(
    ("text", "read", "words"),
    [
        ("<think></think>Hello!", [], "Hello!"),
        (f"<think>Maybe {WRITTEN}</think>\nHello!", [], "Hello!"),
        ("They want tea.</think>Hello!", [], "Hello!"),
        ("Hello! <think>They want", [], "Hello!"),
        ("Try the soup (it's good) {really} [honest] <3", [], "Try the soup (it's good) {really} [honest] <3"),
        (WRITTEN, [TEA], ""),
        (f"[{WRITTEN}, {WRITTEN}]", [TEA, TEA], ""),
        (f"Sure!\n```json\n{WRITTEN}\n```\nIt is added.", [TEA], "Sure!"),
        (f"```\n{WRITTEN}\n```", [TEA], ""),
        (f"<tool_call>\n{WRITTEN}\n</tool_call><tool_call>{WRITTEN}", [TEA, TEA], ""),
        (f"<|python_tag|>{WRITTEN.replace('arguments', 'parameters')}", [TEA], ""),
        (f'{{"tool_calls": [{{"type": "function", "function": {WRITTEN}}}]}}', [TEA], ""),
        (f"[TOOL_CALLS]add_items[ARGS]{ARGUMENTS}", [TEA], ""),
        (f"<function=add_items>{ARGUMENTS}</function>", [TEA], ""),
        (f"Sure: add_items({ARGUMENTS})", [TEA], "Sure:"),
    ],
)
def test_thoughts_and_written_calls_leave_the_words(text, read, words):
    assert calls_and_words(PROMPT, [], text) == (read, words)


@pytest.mark.parametrize(
    "text",
    [
        f"<tool_call>{WRITTEN}</tool_call><tool_call>{WRITTEN[:30]}",
        "[add_items(items=['tea'])]",
        "{'name': 'add_items'}",
        '{"reply": "Hello"}',
        '{"a": ' * 5000,
    ],
    ids=range(5),
)
def test_a_written_call_that_cannot_be_read_is_one_to_repair(text):
    (call,), words = calls_and_words(PROMPT, [], text)
    assert isinstance(call.arguments, str) and not words


def test_a_call_both_made_and_written_counts_once():
    assert calls_and_words(PROMPT, [TEA], f"Sure. {WRITTEN}") == ([TEA], "Sure.")


@both_paths
def test_arguments_of_any_kind_spoil_no_other_call(model, path):
    reply = calls(("add_items", "[1]"), ("get_cart", ""), ("add_items", "later"))
    reply["tool_calls"][2]["function"]["arguments"] = TEA.arguments  # an object, as some local servers send
    model.replies.append(reply)
    assert ModelClient(path, model.settings()).ask(PROMPT, 30).calls == [
        Call("add_items", "[1]"),
        Call("get_cart"),
        TEA,
    ]


@both_paths
def test_a_refusal_is_cut_off_and_not_shown(model, path):
    model.replies.append({"refusal": "I can't help with that."})
    proposal = ModelClient(path, model.settings()).ask(PROMPT, 30)
    assert proposal.is_cut_off and not proposal.text


def test_both_paths_send_the_same_messages_every_time(model):
    prompt = replace(PROMPT, rounds=[Round(Proposal([TEA], ""), ["Added."]), Round(Proposal([], "Free!"), [], "No.")])
    for path in ("direct", "langchain") * 2:
        model.replies.append(says("Enjoy!"))
        ModelClient(path, model.settings()).ask(replace(prompt, most_tokens=77), 30)
    direct, *others = [{key: part for key, part in sent.items() if key != "stream"} for sent in model.requests]
    assert others == [direct] * 3 and direct["max_tokens"] == 77
