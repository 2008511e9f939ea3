"""`orderbot check`, against scripted replies."""

import subprocess
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from orderbot.cli.check import check
from orderbot.ordering.refusal import Refusal
from orderbot.tools.registry import for_models
from tests.support.providers.base import KEY, Reply
from tests.support.providers.native import Anthropic, Ollama
from tests.support.scripted import calls, cut_off, says
from tests.support.serving import ORDERBOT, environment

ROLLS = ("add_items", {"items": [{"name": "Spring Roll", "quantity": 2}]})


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def write_env(folder, **variables):
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in variables.items()))


def run(*options, **env):
    command = [ORDERBOT, "check", *options]
    return subprocess.run(command, env=environment("sqlite://", **env), capture_output=True, encoding="utf-8")


def test_the_exit_code_says_whether_all_is_well(model):
    model.replies += [calls(ROLLS), 401]
    good, bad = run(**model.environment), run(**model.environment, OPENAI_API_KEY=KEY)
    assert good.returncode == 0 and "on the direct path" in good.stdout and "All is well" in good.stdout
    assert (bad.returncode, bad.stderr) == (1, "Error: The call failed: HTTP 401: the API key was refused.\n")
    assert [len(sent["tools"]) for sent in model.requests] == [len(for_models())] * 2


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (says("Two spring rolls, coming up!"), "called no function"),
        (calls(("add_items", {"items": 2})), "called a function wrongly"),
        (cut_off(says("<think>")), "cut off"),
        (402, "out of credit"),
    ],
)
@pytest.mark.parametrize("mode", ["direct", "langchain"])
def test_what_is_wrong_is_said(model, folder, mode, reply, advice):
    write_env(folder, **model.environment)
    model.replies.append(reply)
    with pytest.raises(Refusal, match=advice):
        check(mode)


def test_a_model_that_is_slower_than_a_turn(model, folder):
    write_env(folder, **model.environment, ORDERBOT_DEADLINE=0.01)
    model.delay, model.replies = 0.05, [calls(ROLLS)]
    with pytest.raises(Refusal, match="Raise ORDERBOT_DEADLINE"):
        check()


def test_with_no_model_it_says_how_to_set_one_up():
    with pytest.raises(Refusal, match="No model is set up"):
        check()


@pytest.mark.parametrize(
    ("kind", "key", "url"),
    [(Anthropic, "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"), (Ollama, "OLLAMA_API_KEY", "OLLAMA_HOST")],
)
def test_auto_reaches_a_provider_whose_key_is_in_the_file(folder, capsys, monkeypatch, kind, key, url):
    with kind() as provider:
        monkeypatch.setenv(url, provider.url.removesuffix("/v1"))
        write_env(folder, ORDERBOT_MODEL=kind.model, **{key: KEY})
        provider.replies.append(Reply([ROLLS]))
        check()
    printed = capsys.readouterr().out
    assert "on the langchain path" in printed and "All is well" in printed and KEY not in printed


@pytest.mark.parametrize("is_allowed", [False, True])
def test_langsmith_gets_nothing_unless_it_is_allowed(model, is_allowed):
    posted = []

    class LangSmith(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"{}")

        def do_POST(self):
            posted.append(self.rfile.read(int(self.headers["Content-Length"] or 0)))
            self.do_GET()

    model.replies.append(calls(ROLLS))
    with ThreadingHTTPServer(("127.0.0.1", 0), LangSmith) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        tracing = {"LANGSMITH_TRACING": "true", "LANGSMITH_ENDPOINT": f"http://127.0.0.1:{server.server_port}"}
        allowed = {"ORDERBOT_ALLOW_LANGSMITH": "true"} if is_allowed else {}
        done = run("--mode", "langchain", **model.environment, **tracing, **allowed, LANGSMITH_API_KEY="key")
        server.shutdown()
    assert done.returncode == 0 and bool(posted) == is_allowed
