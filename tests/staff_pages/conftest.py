import pytest

from orderbot.store.schema import open_database
from tests.support.serving import set_up_owner
from tests.support.shops import Counter


@pytest.fixture
def shop(sqlite_url):
    counter = Counter(open_database(sqlite_url))
    yield counter
    counter.database.engine.dispose()


@pytest.fixture
def owner(browser, server):
    page = set_up_owner(browser, server)
    yield page
    page.context.close()
