"""Functions that are prompts, and the summary of a day. The model's replies are scripted."""

import json
from datetime import date, timedelta

import pytest
from typer.testing import CliRunner

from orderbot.cli.prompts import commands
from orderbot.dispatcher import Caller
from orderbot.engines.model_client import ModelFailure
from orderbot.ordering.refusal import Refusal
from orderbot.owner import prompt_functions
from orderbot.owner.day_comments import comments_on
from orderbot.owner.day_facts import by_heading, facts_of
from orderbot.store import inbox, orders
from orderbot.store.schema import open_database
from tests.support.scripted import says
from tests.support.shops import Counter

FRIDAY = date(2027, 1, 8)
BLURB = """
description = "Describe a dish."
instructions = "Write {one} line, for under $$5."
message = "The dish: $dish"
[inputs]
dish = "Its name"
"""


@pytest.fixture(params=["direct", "langchain"])
def counter(request, model):
    """Customers talk to the reader, and prompt functions go to the model."""
    return Counter(open_database("sqlite://"), model.settings(mode=request.param))


def facts(counter, day=FRIDAY):
    with counter.database.read() as session:
        return facts_of(session, day)


def test_a_file_declares_a_function(counter, model):
    model.replies.append(says("<think>Hm.</think> Soft noodles."))
    function = prompt_functions.read_function("blurb.toml", BLURB.encode())
    assert function.run(counter.dispatcher, {"dish": "{Lo} $Mein"}).text == "Soft noodles."
    (request,) = model.requests
    assert [each["content"] for each in request["messages"]] == [
        "Write {one} line, for under $5.",
        "The dish: {Lo} $Mein",
    ]
    assert "tools" not in request


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("$dish", "$dish $price", "$price is not listed"),
        ("$dish", "dish", "never uses the input $dish"),
        ("$$5", "$5", "Write $$ for a dollar sign"),
        ("description", "most_token = 5\ndescription", "most_token"),
        ('"Its name"', "Its name", "is not TOML"),
    ],
)
def test_a_faulty_file_is_an_error_that_names_the_fault(old, new, error):
    with pytest.raises(Refusal, match=r"blurb\.toml") as raised:
        prompt_functions.read_function("blurb.toml", BLURB.replace(old, new).encode())
    assert error in str(raised.value)


def test_a_function_keeps_to_the_days_tokens(model):
    model.replies.append(says("Soft noodles."))
    dispatcher = Counter(open_database("sqlite://"), model.settings(daily_tokens=10)).dispatcher
    function = prompt_functions.read_function("blurb.toml", BLURB.encode())
    function.run(dispatcher, {"dish": "Lo Mein"})
    with pytest.raises(ModelFailure, match="daily cap"):
        function.run(dispatcher, {"dish": "Lo Mein"})


def an_evening(counter):
    conversations = [
        ["two chop suey to 12 Mill Lane", "my name is Priya", "my number is 555 123 4567", "yes"],
        ["a chop suey and a water for pickup", "yes"],
        ["a lo mein for pickup", "yes"],
        ["a water for pickup", "yes", "cancel my order"],
        ["do you have pizza?", "do you have Okonkwo?", "I want to talk to a person", "get me a human"],
        ["do you have pizza?", "zorble Priya frumious Wisteria"],
    ]
    for number, messages in enumerate(conversations):
        counter.say(*messages, caller=Caller(str(number)))
    counter.change(orders.move, 1, "completed")
    counter.change(orders.move, 3, "rejected")


def test_code_sums_up_a_day_by_itself(stored):
    an_evening(stored)
    stored.now += timedelta(hours=6)  # one in the morning
    stored.say("do you have pizza?")
    stored.now += timedelta(hours=12)
    stored.say("do you have sushi?", "a water for pickup", "yes")
    assert by_heading(facts(stored)) == {
        "What sold": [
            "Takings were $46.00, from 2 orders, or $23.00 an order.",
            "The kitchen still has 1 order open.",
            "Chop Suey sold 3 portions.",
            "Water sold 1 portion.",
        ],
        "Asked for in vain": [
            "“pizza” is not on the menu, and was asked for 3 times.",
            "“okonkwo” is not on the menu, and was asked for 1 time.",
        ],
        "What went wrong": [
            "The kitchen rejected 1 order.",
            "Customers cancelled 1 order.",
            "1 customer asked for a person.",
            "The kitchen has yet to answer 1 call for a person.",
            "The assistant did not understand 1 phrase, such as “zorble priya frumious wisteria”.",
        ],
    }
    assert facts(stored, FRIDAY - timedelta(1)) == []


def test_an_answered_call_and_a_failed_model_stay_on_record(counter, model):
    counter.say("I want to talk to a person")
    counter.change(lambda session: inbox.dismiss(session, *inbox.wanting_help(session)))
    model.replies.append(401)
    counter.dispatcher.chat(counter.caller, "a water")
    called, trouble = by_heading(facts(counter))["What went wrong"]
    assert called == "1 customer asked for a person."
    assert trouble.startswith("The model had trouble 1 time") and "401" in trouble


def test_the_model_comments_on_facts_and_sees_nothing_of_a_customer(counter, model):
    an_evening(counter)
    reply = "Sure!\n1. **[F3]** Chop Suey sold 3 portions. Prepare more Chop Suey.\n"
    reply += "- F5:\n\n  Think of adding it.\n[F99] Wow."
    model.replies.append(says(reply))
    assert comments_on(counter.dispatcher, facts(counter)).shown == [
        ("Chop Suey sold 3 portions.", "Prepare more Chop Suey."),
        ("“pizza” is not on the menu, and was asked for 2 times.", "Think of adding it."),
    ]
    sent = json.dumps(model.requests).lower()
    assert "pizza" in sent and [word for word in ("priya", "mill", "4567", "okonkwo", "wisteria") if word in sent] == []


def test_no_figure_of_the_models_is_shown(counter, model):
    an_evening(counter)
    remarks = [
        "It sold 30 portions.",
        "So 3 orders were cancelled.",
        "It took $46.00.",
        "Twelve people loved it.",
        "It sold twice as well, or a dozen.",
        "That is half of the takings.",
        "It sold ３０.",
        "卖了三十份",
        "Vendió treinta.",
        "The lo mein did just as well.",
    ]
    model.replies += [says(f"[F3] {remark}\n[F1] A quiet day.") for remark in remarks]
    for remark in remarks:
        comments = comments_on(counter.dispatcher, facts(counter))
        assert [each.remark for each in comments.shown] == ["A quiet day."] and "left out" in comments.notice, remark


@pytest.fixture
def command(sqlite_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, **env: CliRunner().invoke(
        commands, arguments, env={"ORDERBOT_DATABASE_URL": sqlite_url, **env}
    )


def test_the_summary_command_needs_no_model_and_outlives_one_that_fails(command, sqlite_url, model):
    counter = Counter(open_database(sqlite_url))
    counter.now -= timedelta(366)
    counter.say("two waters for pickup", "yes")
    model.replies += [says("[F1] A slow day."), 401]
    alone, helped, failed = (command("summary", "--day", "2026-01-07", **env) for env in ({}, *[model.environment] * 2))
    assert "Water sold 2 portions." in alone.stdout and not alone.stderr
    assert helped.stdout.startswith(alone.stdout) and "Model: A slow day." in helped.stdout
    assert failed.stdout == alone.stdout and "401" in failed.stderr


def test_the_prompt_command_lists_functions_and_runs_a_file(command, tmp_path, model):
    assert "suggest_aliases: " in command("prompt").stdout
    (tmp_path / "blurb.toml").write_text(BLURB)
    model.replies.append(says("Soft noodles."))
    assert command("prompt", "blurb.toml", "dish=Lo Mein", **model.environment).stdout == "Soft noodles.\n"
    assert "takes dish, but got dsh" in str(command("prompt", "blurb.toml", "dsh=Tea").exception)
    assert "No model is set up" in str(command("prompt", "blurb.toml", "dish=Tea").exception)
