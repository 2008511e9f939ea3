"""Short versions of the fault runs, which check the order book themselves."""

import os
import sys

import pytest

from benchmarks import faults
from tests.conftest import needs


def test_a_rush_with_doubled_confirmations(database_url):
    assert "503" not in faults.rush(database_url, customers=30, orders=90, processes=2)


def test_kill_9_around_a_confirmation(database_url):
    assert faults.kill(database_url, times=6)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
def test_a_locked_or_full_database(sqlite_url):
    assert faults.outage(sqlite_url)


def test_a_restart_of_postgres_in_a_rush(postgres_url):
    restart = needs(os.environ.get("TEST_POSTGRES_RESTART"), "set TEST_POSTGRES_RESTART to a command that restarts it")
    assert faults.rush(postgres_url, customers=20, orders=100, processes=2, meanwhile=restart)
