"""Restoring a backup over a database that is sound, damaged or gone."""

import random
import sqlite3
from contextlib import closing, contextmanager
from datetime import timedelta

import pytest

from orderbot.ordering.refusal import Refusal
from orderbot.store import access, upkeep
from orderbot.store.restore import restore
from orderbot.store.schema import VERSIONS, open_database
from tests.support.serving import Server
from tests.support.shops import DATA, FRIDAY_EVENING, Counter

NOW = FRIDAY_EVENING + timedelta(days=3)


class Shop:
    """One order, two keys and a sign-in, and then a backup."""

    def __init__(self, folder):
        self.live, self.backup = folder / "shop.db", folder / "backup.db"
        self.url = f"sqlite:///{self.live}"
        self.order()
        with self.opened() as counter:
            self.keys = [counter.change(access.make_key, name, NOW) for name in ("kept", "leaked")]
            self.cookie = set_password(counter, "old password")
            upkeep.back_up(counter.database, self.backup)

    @contextmanager
    def opened(self):
        with closing(open_database(self.url)) as database:
            yield Counter(database)

    def order(self):
        with self.opened() as counter:
            return counter.say("a water for pickup", "yes").order.number

    def restore(self):
        return restore(self.url, self.backup, NOW)

    def working(self):
        """Each of the keys, and the sign-in."""
        with self.opened() as counter:
            keys = [bool(counter.change(access.find_key, key)) for key in self.keys]
            return keys, counter.change(access.is_staff, self.cookie, NOW)


def set_password(counter, password):
    return counter.change(access.set_password, counter.change(access.reset_password), password, NOW)


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path)


def test_keys_sign_ins_the_password_and_the_numbers_are_not_turned_back(shop):
    assert shop.order() == 2
    with shop.opened() as counter:
        counter.change(access.revoke_key, 2)
        shop.keys.append(counter.change(access.make_key, "new", NOW))
        cookie = set_password(counter, "new password")
    first, second = shop.restore(), shop.restore()
    assert first.carried_over and second.carried_over and first.kept != second.kept
    assert shop.working() == ([True, False, True], False)
    with shop.opened() as counter:
        assert len(counter.orders) == 1 and counter.change(access.is_staff, cookie, NOW)
        assert access.sign_in(counter.database, "new password", "here", NOW)
    assert shop.order() == second.next_order == 3


def test_a_restore_can_be_undone(shop):
    shop.order()
    (shop.backup,) = shop.restore().kept
    assert shop.restore().carried_over and shop.working() == ([True, True], True)
    with shop.opened() as counter:
        assert len(counter.orders) == 2


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"not a database" * 500, lambda data: data[: len(data) // 2], lambda data: b""],
    ids=["overwritten", "cut short", "emptied"],
)
def test_a_damaged_database_is_kept_and_nothing_that_it_may_have_revoked_works(shop, damage):
    damaged = damage(shop.live.read_bytes())
    shop.live.write_bytes(damaged)
    shop.live.with_name("shop.db-wal").write_bytes(b"its log")
    done = shop.restore()
    assert [file.read_bytes() for file in done.kept] == [damaged, b"its log"]
    assert not done.carried_over and shop.working() == ([False, False], False)
    with shop.opened() as counter:
        assert len(counter.orders) == 1 and not counter.change(access.has_password)
    assert shop.order() == done.next_order == 5001


def test_any_damage_is_mended(shop):
    whole, chance = shop.live.read_bytes(), random.Random(0)
    for start in [*range(16, 112, 8), *(chance.randrange(len(whole)) for _ in range(20))]:
        length = 8 if start < 112 else 2000
        shop.live.write_bytes(whole[:start] + chance.randbytes(length) + whole[start + length :])
        shop.restore()
        assert shop.order() > 1


@pytest.mark.parametrize("started_since", [False, True])
def test_a_lost_database(shop, started_since):
    shop.live.unlink()
    if started_since:
        shop.order()
    assert not shop.restore().carried_over and shop.working() == ([False, False], False)
    assert shop.order() == 5001 and shop.live.stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(shop.live)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)


@pytest.mark.parametrize("version", VERSIONS)
def test_a_backup_of_each_version(tmp_path, sqlite_url, version):
    for name, more in (("backup.db", ""), ("shop.db", "UPDATE placed_order SET number = number + 40")):
        with closing(sqlite3.connect(tmp_path / name)) as file:
            file.executescript((DATA / f"schema-{version}.sql").read_text(encoding="utf-8") + more)
    before = (tmp_path / "backup.db").read_bytes()
    assert restore(sqlite_url, tmp_path / "backup.db", NOW).carried_over
    counter = Counter(open_database(sqlite_url))
    (*_, last) = counter.orders
    assert counter.say("checkout", "yes").order.number == last.number + 41
    assert (tmp_path / "backup.db").read_bytes() == before


@pytest.mark.parametrize("fault", ["empty", "cut short", "newer", "missing"])
def test_a_bad_backup_changes_nothing(shop, fault):
    with closing(sqlite3.connect(shop.backup)) as backup:
        backup.executescript("UPDATE alembic_version SET version_num = '9999'" if fault == "newer" else "")
    shop.backup.write_bytes(shop.backup.read_bytes()[: {"empty": 0, "cut short": 9000}.get(fault)])
    if fault == "missing":
        shop.backup.unlink()
    before = shop.live.read_bytes()
    with pytest.raises(Refusal, match="Nothing was changed"):
        shop.restore()
    assert shop.live.read_bytes() == before and not list(shop.live.parent.glob("*-before-*"))


def test_it_waits_for_every_server_to_end(shop):
    with Server(shop.url) as first, Server(shop.url) as second:
        for server in (first, second):
            with pytest.raises(Refusal, match="is running"):
                shop.restore()
            server.kill()
        assert shop.restore().carried_over


def test_a_move_keeps_the_numbers_that_were_skipped(shop, postgres_url):
    shop.live.unlink()
    shop.restore()
    moved = Counter(open_database(postgres_url, sample=False))
    with shop.opened() as counter:
        upkeep.move(counter.database, moved.database)
    assert moved.say("a water for pickup", "yes").order.number == 5001
