import logging
import os

import pytest
from hypothesis import HealthCheck, settings

from orderbot.dispatcher import Caller
from orderbot.store.schema import open_database
from tests.support import serving
from tests.support.scripted import ScriptedModel
from tests.support.shops import Counter, counter_for, scratch_postgres

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

_SETTINGS = ("OPENAI_", "ORDERBOT_", "ANTHROPIC_", "OLLAMA_", "GOOGLE_", "GEMINI_", "LANGSMITH_", "LANGCHAIN_")


def pytest_addoption(parser):
    parser.addoption("--live", action="store_true", help="Run the tests that call the model that the settings name.")


def pytest_runtest_setup(item):
    if item.get_closest_marker("live") and not item.config.getoption("--live"):
        pytest.skip("calls a real model, so it needs --live")


def needs(thing, reason):
    """CI has everything, so there a missing tool is a failure."""
    if not thing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return thing


@pytest.fixture(autouse=True)
def no_outside_settings(monkeypatch, request):
    if not any(map(request.node.get_closest_marker, ("vcr", "live"))):
        for name in [name for name in os.environ if name.startswith(_SETTINGS)]:
            monkeypatch.delenv(name)


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.INFO, "orderbot")
    return caplog


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'shop.db'}"


@pytest.fixture
def postgres_url():
    with scratch_postgres(
        needs(os.environ.get("TEST_POSTGRES_URL"), "set TEST_POSTGRES_URL to a PostgreSQL server")
    ) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def stored(database_url):
    """The sample restaurant, on each kind of database."""
    counter = Counter(open_database(database_url))
    yield counter
    counter.database.engine.dispose()


@pytest.fixture
def sample():
    return Counter(open_database("sqlite://"))


@pytest.fixture
def takeaway(sample):
    sample.load("takeaway.json")
    return sample


@pytest.fixture
def trattoria(sample):
    sample.load("trattoria.json")
    return sample


@pytest.fixture(scope="module")
def counter():
    return counter_for("takeaway")


@pytest.fixture
def say(counter, request):
    """Play a conversation whose messages are separated by bars."""
    return lambda conversation: counter.say(*conversation.split(" | "), caller=Caller(request.node.name))


@pytest.fixture
def model():
    with ScriptedModel() as scripted:
        yield scripted
    assert not scripted.replies, "the script was not used up"


@pytest.fixture(scope="module")
def browser():
    needs(serving.find_chromium(), "Chromium is not installed")
    with serving.chromium() as launched:
        yield launched


@pytest.fixture
def server(sqlite_url):
    with serving.Server(sqlite_url) as running:
        yield running
        assert '"ERROR"' not in running.log and "Traceback" not in running.log
