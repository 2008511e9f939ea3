"""What each model path costs: to install, to import, and on each call to a scripted server that answers at once."""

import json
import statistics
import subprocess
import sys
from http.client import HTTPConnection
from importlib.metadata import distribution
from urllib.parse import urlsplit

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from benchmarks.common import median_ms, print_table
from orderbot.engines.model_client import ModelClient, Prompt
from orderbot.tools.registry import for_models
from tests.support.scripted import ScriptedModel, calls

PACKAGES = {"direct": ["openai"], "langchain": ["langchain", "langchain-openai"]}
CALLS, STARTS = 200, 5
START = """
import sys, time, psutil
from orderbot.engines.model_client import ModelClient
from orderbot.settings import Settings
client = ModelClient(sys.argv[1], Settings(_env_file=None, openai_base_url=sys.argv[2], model="scripted"))
memory, started = psutil.Process().memory_info().rss, time.perf_counter()
client.connect()
print(time.perf_counter() - started, (psutil.Process().memory_info().rss - memory) / 1e6)
"""


def installed(names):
    """These packages and all that they need: how many, and their megabytes without compiled bytecode."""
    sizes, waiting = {}, list(names)
    while waiting:
        if (name := canonicalize_name(waiting.pop())) not in sizes:
            package = distribution(name)
            sizes[name] = sum(file.size or 0 for file in package.files if file.suffix != ".pyc")
            needs = map(Requirement, package.requires or ())
            waiting += [need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]
    return len(sizes), sum(sizes.values()) / 1e6


def first_use(path, url):
    """Seconds and megabytes, in a new process."""
    runs = [subprocess.check_output([sys.executable, "-c", START, path, url]).split() for _ in range(STARTS)]
    return [statistics.median(map(float, column)) for column in zip(*runs, strict=True)]


def post(url, body):
    connection = HTTPConnection(urlsplit(url).netloc)
    connection.request("POST", "/v1/chat/completions", body)
    connection.getresponse().read()
    connection.close()


def overhead(path, model):
    """Milliseconds a call, beyond posting the same bytes with no library."""
    tools = [tool.model_schema for tool in for_models().values()]
    prompt = Prompt("Chop Suey $15.00\n" * 300, "two chop suey", "[Earlier: hello]\n" * 5, tools)
    client = ModelClient(path, model.settings())
    model.replies += [calls(("add_items", {"items": [{"name": "Chop Suey", "quantity": 2}]}))] * (2 * CALLS)
    whole = median_ms(lambda: client.ask(prompt, 60), CALLS)
    body = json.dumps(model.requests[-1]).encode()
    return whole - median_ms(lambda: post(model.url, body), CALLS)


if __name__ == "__main__":
    with ScriptedModel() as scripted:
        print_table(
            ["Path", "Packages", "Installed, MB", "First use, s", "Memory, MB", "Each call, ms"],
            [
                [path, *installed(names), *first_use(path, scripted.url), overhead(path, scripted)]
                for path, names in PACKAGES.items()
            ],
        )
