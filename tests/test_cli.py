import json
import subprocess

import pytest

from tests.support.scripted import calls
from tests.support.serving import ORDERBOT, environment
from tests.support.shops import DATA


@pytest.fixture
def run(sqlite_url, tmp_path):
    def orderbot(*arguments, stdin="", fails=False, **env):
        done = subprocess.run(
            [ORDERBOT, *map(str, arguments)],
            input=stdin,
            env=environment(sqlite_url, **env),
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
        )
        assert bool(done.returncode) == fails and "Traceback" not in done.stderr, done.stderr
        return done.stderr if fails else done.stdout

    return orderbot


def chat(run, *messages, options=()):
    sent = "".join(f"{json.dumps({'conversation': 'c1', 'message': message})}\n" for message in messages)
    return [json.loads(row) for row in run("chat", "--jsonl", *options, stdin=sent).splitlines()]


def test_a_conversation_goes_on_across_runs_and_its_order_is_exported(run):
    (first,) = chat(run, "two chop suey, no onion, to 321 Street")
    assert first["cart"]["lines"][0]["options"] == [{"name": "Onion", "amount": "none"}]
    assert (first["cart"]["total"], first["order"], first["model_calls"]) == ("30.00", None, 0)
    (second,) = chat(run, "yes")
    assert [second["order"][key] for key in ("number", "address", "total")] == [1, "321 Street", "30.00"]
    assert second["cart"]["lines"] == []
    header, row = run("orders", "export").splitlines()
    assert header.startswith("number,") and '"Chop Suey","no Onion"' in row


def test_a_menu_file_gets_a_throwaway_restaurant(run, tmp_path):
    assert chat(run, "a pepper steak for pickup", "yes", options=("--menu", DATA / "takeaway.json"))[1]["order"]
    assert not (tmp_path / "shop.db").exists()


def test_only_a_throwaway_restaurants_clock_can_be_set(run):
    times = ("2027-01-08T06:00:00-06:00", "2027-01-08T12:00:00-06:00", "2027-01-08T12:00:00")
    sent = "".join(f"{json.dumps({'message': 'a panini', 'conversation': at, 'at': at})}\n" for at in times)
    rows = run("chat", "--jsonl", "--menu", DATA / "trattoria.json", stdin=sent).splitlines()
    lunch, evening, no_offset = map(json.loads, rows)
    assert (lunch["cart"]["total"], evening["cart"]["total"]) == ("5.00", "0.00") and "timezone" in no_offset["error"]
    assert "needs --menu" in json.loads(run("chat", "--jsonl", stdin=sent).splitlines()[0])["error"]


def test_a_bad_line_gets_an_error_and_the_next_an_answer(run):
    sent = 'nonsense\n{"conversation": "c"}\n{"conversation": "\\ud800", "message": "a water\\u0000\\ud800"}\n'
    answers = [json.loads(row) for row in run("chat", "--jsonl", stdin=sent).splitlines()]
    assert ["error" in answer for answer in answers] == [True, True, False]


def test_import_asks_first_and_export_shows_the_result(run):
    assert "Aborted" in run("menu", "import", DATA / "plain.csv", stdin="n\n", fails=True)
    assert "The sample restaurant's menu is removed" in run("menu", "import", DATA / "plain.csv", "--yes")
    assert len(json.loads(run("menu", "export"))["items"]) == 4
    assert "No such file" in run("menu", "import", "missing.csv", fails=True)


def test_backup_and_restore(run):
    chat(run, "a water for pickup", "yes")
    run("backup", "copy.db")
    assert "already exists" in run("backup", "copy.db", fails=True)
    chat(run, "a water", "yes")
    assert "cannot be restored" in run("restore", DATA / "plain.csv", fails=True)
    assert "is kept in" in run("restore", "copy.db")
    assert len(run("orders", "export").splitlines()) == 2


def test_a_damaged_database_points_to_restore_which_says_what_it_did(run, tmp_path):
    run("backup", "copy.db")
    (tmp_path / "shop.db").write_bytes(b"not a database" * 500)
    assert "orderbot restore" in run("serve", "--port", 0, fails=True)
    told = run("restore", "copy.db")
    assert "every key is revoked" in told and "next order is number 2001" in told
    assert chat(run, "a water for pickup", "yes")[1]["order"]["number"] == 2001


def test_a_tilde_is_the_home_folder(run, tmp_path):
    run("keys", "list", ORDERBOT_DATABASE_URL="sqlite:///~/x.db", HOME=str(tmp_path / "home"))
    assert (tmp_path / "home/x.db").exists() and not (tmp_path / "~").exists()


def test_a_dot_env_from_windows_is_read_or_refused(run, tmp_path):
    file, line = tmp_path / ".env", "ORDERBOT_DATABASE_URL=sqlite:///named.db\r\n"
    for data in (line.encode("utf-16"), b"A=1\r\n" + line.encode("utf-16-le"), "A=é".encode("cp1252")):
        file.write_bytes(data)
        assert run("keys", "list", fails=True).startswith("Error: .env ")
    file.write_bytes(line.encode("utf-8-sig"))
    run("keys", "list", ORDERBOT_DATABASE_URL="")
    assert (tmp_path / "named.db").exists()


def test_keys(run):
    key = run("keys", "create", "bridge").strip()
    listing = run("keys", "list")
    assert "bridge" in listing and key not in listing
    run("keys", "revoke", 1)
    assert run("keys", "list") == ""


def test_compare_marks_a_difference_and_reaches_no_kitchen(run, model, tmp_path):
    order = [
        calls(("place_order", {"items": [{"name": "water", "quantity": count}], "fulfilment": "pickup"}))
        for count in (2, 1)
    ]
    model.replies += order
    assert "the modes differ" in run("compare", "a water for pickup", "yes", "--json", "out.json", **model.environment)
    report = json.loads((tmp_path / "out.json").read_text())
    assert [(each["mode"], each["model_calls"]) for each in report["summary"]] == [
        ("langchain", 1),
        ("direct", 1),
        ("auto", 0),
        ("offline", 0),
    ]
    assert len(run("orders", "export").splitlines()) == 1
