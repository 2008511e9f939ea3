"""What Compare calls equal, what it grades, and whom it gives a score."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from orderbot import compare
from orderbot.compare import Case, Comparison, Report
from orderbot.dispatcher.models import Models
from orderbot.ordering.refusal import Refusal
from orderbot.settings import Settings
from tests.support.scripted import calls
from tests.support.shops import counter_for

PATHS = ["direct", "langchain"]
TEA = [{"item": "Tea"}]
A_TEA = calls(("place_order", {"items": [{"name": "Tea", "quantity": 1}], "fulfilment": "pickup"}))


def play(cases, modes=("offline",), settings=None, ledger=None):
    today = counter_for("takeaway").shop
    rules = today.rules.model_copy(update={"fulfilment": ("pickup", "delivery", "dine_in")})
    read = compare.read_cases("\n".join(map(json.dumps, cases)).encode())
    return list(compare.play_all(read, modes, today.menu, rules, settings or Settings(_env_file=None), ledger))


def differences(*conversations):
    return Comparison("", play([{"turns": each.split(" | ")} for each in conversations])).differences


@pytest.mark.parametrize(
    ("one", "other", "label"),
    [
        ("a lo mein to 12 Mill Lane | yes", "a lo mein to 21 Mill Lane | yes", "Order 1, address"),
        ("a lo mein to 12 Mill Lane", "a lo mein to 21 Mill Lane", "Cart, address"),
        ("a tea for pickup", "a tea for delivery", "Cart, fulfilment"),
        ("a tea for table 4", "a tea for table 5", "Cart, table"),
        ("a tea | my name is Sam", "a tea | my name is Kim", "Cart, name"),
        ("a tea | my number is 555 123 4567", "a tea | my number is 555 123 4568", "Cart, phone"),
        ("a tea | I'm allergic to peanuts", "a tea", "Cart, allergies"),
        ("a spring roll, extra crispy", "a spring roll", "Cart, lines"),
        ("a lo mein, no onion", "a lo mein", "Cart, lines"),
        ("a tea for pickup | yes | cancel my order", "a tea for pickup | yes", "Order 1, status"),
    ],
)
def test_endings_that_the_kitchen_would_tell_apart_differ(one, other, label):
    assert differences(one, other) == [label]


def test_the_order_of_lines_and_the_spelling_of_details_make_no_difference():
    one = "two teas and a lo mein to 12 Mill Lane | my number is 555 123 4567"
    assert differences(one, "a lo mein and a tea to 12 mill lane | another tea | my number is 555-123-4567") == []


def test_a_cancelled_order_does_not_stand():
    turns = ["a tea for pickup", "yes", "cancel my order"]
    standing, cancelled = play(
        [{"turns": turns, "lines": TEA, "orders": 1}, {"turns": turns, "lines": [], "cancelled": 1}]
    )
    assert [(check.key, check.expected, check.actual) for check in standing.failed] == [
        ("lines", "1 × Tea", "none"),
        ("orders", "1", "0, and 1 cancelled"),
    ]
    assert cancelled.exact


EXPECTATIONS = {  # a right value and a wrong one
    "lines": ([{"item": "spring roll", "quantity": 2}], [{"item": "Spring Roll"}]),
    "orders": (1, 2),
    "cancelled": (0, 1),
    "no_notes": (False, True),
    "notes_have": (["crispy"], ["soft"]),
    "total": (4.7, "4.71"),
    "fulfilment": ("delivery", "pickup"),
    "address_has": (["12", "mill"], ["12", "flat"]),
    "address_lacks": (["Sam"], ["Sam", "Mill"]),
    "table": ("", 4),
    "name": ("sam", "Kim"),
    "phone": ("5551234567", "5551234568"),
    "allergies": (["almond|peanut"], []),
    "due": ("2027-01-08T13:30:00-06:00", "2027-01-08T19:30:00-06:00"),
    "reply_has": (["order"], ["order", "zebra"]),
    "reply_has_any": (["zebra", "order"], ["zebra"]),
    "reply_lacks": (["zebra"], ["zebra", "ORDER"]),
}


def test_each_key_of_a_case_is_graded_and_named_when_it_fails():
    assert set(Case.model_fields) == {"id", "turns", "at", *EXPECTATIONS}
    turns = [
        "I'm allergic to peanuts",
        "two spring rolls, extra crispy",
        "deliver to 12 Mill Lane",
        "my name is Sam",
        "my number is 555 123 4567",
        "yes",
    ]
    right = {"turns": turns, "at": "2027-01-08T19:00:00Z"} | {key: good for key, (good, _) in EXPECTATIONS.items()}
    runs = play([right, *(right | {key: bad} for key, (_, bad) in EXPECTATIONS.items())])
    assert [[check.key for check in run.failed] for run in runs] == [[], *([key] for key in EXPECTATIONS)]


def test_a_case_that_expects_nothing_is_not_graded():
    assert [run.exact for run in play([{"turns": ["a tea"]}, {"turns": ["a tea"], "reply_has": ["cola"]}])] == [
        None,
        False,
    ]


@pytest.mark.parametrize(
    ("case", "error"),
    [
        ({"reply_hass": ["tea"]}, 'there is no key "reply_hass". Write "reply_has"'),
        ({"lines": [{"item": "Tea", "quantiy": 2}]}, 'lines.0: there is no key "quantiy". Write "quantity"'),
        ({"lines": [{"item": "Tea", "options": [{"name": "Hot", "x": 1}]}]}, '"x". The keys are name, amount'),
        ({"total": "cheap"}, "total: "),
    ],
)
def test_a_faulty_case_is_an_error_that_names_its_line_and_key(case, error):
    with pytest.raises(Refusal, match="Line 2 of the cases") as raised:
        play([{"turns": ["hi"]}, {"turns": ["a tea"], **case}])
    assert error in str(raised.value)


@pytest.mark.parametrize("path", PATHS)
def test_a_model_that_only_fails_has_no_score(model, path):
    model.reply_to = lambda _: 401
    cases = [{"turns": ["a tea for pickup", "yes"], "lines": TEA, "orders": 1}, {"turns": ["forget me"], "lines": []}]
    report = Report.of(play(cases, [path, "offline"], model.settings()))
    assert [(each.exact_percent, each.answered) for each in report.summary] == [(None, 1), (100, 2)]
    assert report.comparisons[0].verdict == f"the model failed in {path}"
    assert "401" in report.runs[0].grade and report.runs[0].exact is None


@pytest.mark.parametrize("path", PATHS)
def test_a_model_is_scored_on_the_cases_that_it_answered(model, path):
    model.replies += [A_TEA, 401, A_TEA]
    cases = [
        {"turns": [f"{food} for pickup", "yes"], "lines": TEA * count, "orders": 1}
        for food, count in [("a tea", 1), ("a tea", 1), ("two teas", 2)]
    ]
    report = json.loads(Report.of(play(cases, [path], model.settings())).model_dump_json())
    assert [report["summary"][0][key] for key in ("cases", "answered", "graded", "exact_percent")] == [3, 2, 2, 50]
    assert [(run["answered"], run["exact"]) for run in report["runs"]] == [(True, True), (False, None), (True, False)]
    assert report["runs"][2]["checks"][0] == {
        "key": "lines",
        "expected": "1 × Tea; 1 × Tea",
        "actual": "1 × Tea",
        "passed": False,
    }


def test_in_auto_the_reader_does_not_pass_for_a_model_that_failed_in_an_earlier_case(model):
    model.reply_to = lambda _: 401
    runs = play([{"turns": ["zorble the frumious gimble"], "lines": []}] * 2, ["auto"], model.settings())
    assert [run.answered for run in runs] == [False, False]


def test_tokens_count_today_whatever_the_clock_of_a_case_says(model, sample):
    model.replies.append(A_TEA)
    settings, now = model.settings(daily_tokens=10), datetime.now(UTC)
    cases = [{"turns": ["a tea"], "at": (now + timedelta(days)).isoformat()} for days in (30, 60)]
    assert [run.answered for run in play(cases, ["direct"], settings, sample.database)] == [True, False]
    assert [Models(settings, sample.database).are_spent(now + timedelta(days)) for days in (0, 2)] == [True, False]
