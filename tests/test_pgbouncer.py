"""PostgreSQL's connections, direct and through PgBouncer."""

import os
import shutil
import subprocess

import pytest
from sqlalchemy import make_url, text
from sqlalchemy.exc import OperationalError

from orderbot.store import database as connections
from orderbot.store import shop
from orderbot.store.schema import open_database
from tests.conftest import needs
from tests.support.serving import free_port
from tests.support.shops import Counter


@pytest.fixture(params=["session", "transaction"])
def pooled_url(request, postgres_url, tmp_path):
    program = needs(shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin"), "PgBouncer is not installed")
    url, port = make_url(postgres_url), free_port()
    password = f"password={url.password}" if url.password else ""
    (tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\n* = host={url.host} port={url.port or 5432} user={url.username} {password}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        f"pool_mode = {request.param}\nserver_round_robin = 1\nlog_connections = 0\nlog_disconnections = 0\n"
    )
    user = ["--user", "nobody"] if os.geteuid() == 0 else []  # it will not run as root
    with subprocess.Popen([program, *user, tmp_path / "pgbouncer.ini"], stderr=subprocess.PIPE, text=True) as pooler:
        try:
            assert any("process up" in line for line in pooler.stderr)
            yield url.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
        finally:
            pooler.kill()


def test_orders_are_taken_and_a_wait_for_a_lock_ends(pooled_url, monkeypatch):
    counters = [Counter(open_database(pooled_url)) for _ in range(2)]
    numbers = [counter.say("a water for pickup", "yes").order.number for counter in counters * 6]
    assert numbers == list(range(1, 13))  # often enough for the driver to prepare statements, if it did
    monkeypatch.setattr(connections, "LOCK_SECONDS", 0.05)
    with counters[0].database.write() as holding, counters[1].database.write() as waiting:
        shop.load(holding, lock=True)
        with pytest.raises(OperationalError, match="lock timeout"):
            shop.load(waiting, lock=True)
        waiting.rollback()


@pytest.mark.parametrize(
    ("options", "settings"),
    [("-cwork_mem%3D7MB", ("7MB", "5s")), ("-cwork_mem%3D7MB -clock_timeout%3D9s", ("7MB", "9s"))],
)
def test_the_options_in_a_url_are_kept(postgres_url, options, settings):
    with open_database(f"{postgres_url}?options={options}").read() as session:
        assert tuple(session.scalar(text(f"SHOW {name}")) for name in ("work_mem", "lock_timeout")) == settings
