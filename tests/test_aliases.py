"""A model's other names for dishes, from its scripted reply to the reader."""

import subprocess

import pytest

from orderbot.engines.model_client import ModelFailure
from orderbot.ordering.refusal import Conflict
from orderbot.owner import aliases, editing
from orderbot.owner.alias_checks import objection
from orderbot.owner.alias_replies import names_in
from orderbot.owner.aliases import Search
from orderbot.store import shop
from orderbot.store.schema import open_database
from tests.support.scripted import cut_off, says
from tests.support.serving import ORDERBOT, environment
from tests.support.shops import Counter, cart_of, counter_for, large_menu


@pytest.fixture(params=["direct", "langchain"])
def counter(request, model):
    made = Counter(open_database("sqlite://"), model.settings(mode=request.param, prompt_budget=2000))
    made.load("takeaway.json")
    return made


def searched(counter, *dishes):
    search = Search.of(map(counter.shop.menu.dishes.get, dishes))
    list(search.go_on(counter.dispatcher))
    return search


def test_the_model_teaches_the_reader_what_the_owner_approves(counter, model):
    model.replies.append(says("6 Pork Dumplings: jiaozi, mandu\nTea: cha"))
    version, search = counter.shop.menu_version, searched(counter, "6 Pork Dumplings", "Tea", "Water")
    assert search.approvable == {"6 Pork Dumplings": ["jiaozi", "mandu"], "Tea": ["cha"]}
    assert search.passed_over == ["Water"]
    assert counter.shop.menu_version == version and cart_of(counter.say("one jiaozi")) == ""
    counter.change(aliases.approve, {"6 Pork Dumplings": ["jiaozi"], "Tea": ["cha"]})
    assert cart_of(counter.say("one jiaozi and two cha", "one mandu")) == "1 6 Pork Dumplings; 2 Tea"


@pytest.mark.parametrize(
    ("dish", "name", "reason"),
    [
        ("Lo Mein", "chop sueys", "means Chop Suey"),
        ("Water", "coke", "means Cola"),
        ("Lemon Chicken", "chicken", "means Kung Pao Chicken"),
        ("Lo Mein", "duck noodles", "“duck” already means Peking Duck"),
        ("Tea", "cashews", "the option Cashew"),
        ("Cola", "large soda", "“large” already means the option Large"),
        ("Spring Roll", "two lumpia", "quantity"),
        ("Kung Pao Chicken", "kung pao", "understood already"),
        ("Tea", "takeaway", "other things"),
        ("Tea", "the usual", "other things"),
        ("Tea", "yes please", "other things"),
        ("Tea", "<b>cha</b>", "not look like a name"),
        ("Tea", "this is a drink that many people in china like", "not look like a name"),
    ],
)
def test_a_name_may_not_take_over_words_that_mean_something(dish, name, reason):
    menu = counter_for("takeaway").shop.menu
    assert reason in objection(menu, menu.dishes[dish], name)


@pytest.mark.parametrize(
    ("dish", "name"), [("Kung Pao Chicken", "宫保鸡丁"), ("Cola", "soda"), ("Lo Mein", "soft noodles")]
)
def test_a_new_name_may_share_words_that_mean_no_other_dish(dish, name):
    menu = counter_for("takeaway").shop.menu
    assert objection(menu, menu.dishes[dish], name) == ""


@pytest.mark.parametrize(
    "reply",
    [
        "Tea: cha, chai\n6 Pork Dumplings: jiaozi\nWater: none",
        "Sure! Here they are:\n\n1. **Tea**: Cha; Chai (Hindi).\n2. **6 pork dumpling** - “jiaozi”\nPizza: pie\nEnjoy!",
        '```json\n{\n "Tea": [\n  "cha",\n  "chai"\n ],\n "6 Pork Dumplings": ["jiaozi"],\n "Water": []\n}\n```',
        '{"Tea": ["cha", "chai"], "Pizza": ["pie"], "6 Pork Dumplings": "jiaozi", "Water": null}',
        "### Tea\n- cha\n- chai\n### Pizza\n- pie\n**6 Pork Dumplings:**\n* jiaozi\n* **Pizza**\n* pie",
        "Tea | Drinks | Green, by the pot: cha or chai\nWater | Drinks\n6 Pork Dumplings (Starters) -> jiaozi",
        "Tea: cha\nTea: chai\nTea is a drink, and a good one\n6 Pork Dumplings: jiaozi, N/A",
    ],
)
def test_a_sloppy_reply_is_read(reply):
    found = names_in(reply.splitlines(), ["Tea", "Water", "6 Pork Dumplings"])
    assert {dish: names for dish, names in found.items() if names} == {
        "Tea": ["cha", "chai"],
        "6 Pork Dumplings": ["jiaozi"],
    }


def test_a_large_menu_goes_in_batches_and_a_failure_loses_none(counter, model):
    counter.change(shop.save_menu, large_menu(60))
    search, asked = Search.of(counter.shop.menu.dishes.values()), []

    def reply_to(request):
        if len(model.requests) == 2:
            return 401
        asked.append([line.partition(" | ")[0] for line in request["messages"][-1]["content"].splitlines()])
        return says(f"{asked[-1][0]}: {'zorble' if len(asked) < 3 else 'mimsy'}, {'xyzw'[len(asked) - 1]}ubjub")

    model.reply_to = reply_to
    with pytest.raises(ModelFailure):
        list(search.go_on(counter.dispatcher))
    assert search.approvable == {asked[0][0]: ["zorble", "xubjub"]} and search.asked == len(asked[0])
    list(search.go_on(counter.dispatcher))
    assert sorted(name for batch in asked for name in batch) == sorted(counter.shop.menu.dishes)
    assert max(sum(len(each["content"]) for each in request["messages"]) for request in model.requests) <= 2000
    assert search.approvable[asked[0][0]] == ["xubjub"], "a name for two dishes is for neither, across batches too"


def test_what_a_cut_off_reply_did_not_reach_is_asked_again(counter, model):
    model.replies += [cut_off(says("Tea: cha\nCola: fiz")), says('{"Cola": ["fizzy pop"]}')]
    assert searched(counter, "Tea", "Cola").approvable == {"Tea": ["cha"], "Cola": ["fizzy pop"]}


def test_approval_checks_the_menu_as_it_now_is(takeaway):
    takeaway.change(editing.add_alias, "Water", "cha")
    with pytest.raises(Conflict, match="already means Water"):
        takeaway.change(aliases.approve, {"Cola": ["soda"], "Tea": ["cha"]})
    with pytest.raises(Conflict, match="renamed or removed"):
        takeaway.change(aliases.approve, {"Cola": ["soda"], "Coffee": ["joe"]})
    assert takeaway.shop.menu.dishes["Cola"].aliases == ("coke",)


def test_the_command_saves_only_what_gets_a_yes_and_outlives_a_failure(sqlite_url, tmp_path, model):
    model.replies += [says("Crab Rangoon: crab puffs, rangers, lo mein"), 401]
    env = environment(sqlite_url, **model.environment)
    done = subprocess.run(
        [ORDERBOT, "menu", "aliases"], input="y\nn\n", env=env, cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert "Left out “lo mein” for Crab Rangoon" in done.stdout and "Names saved: 1." in done.stdout
    assert done.returncode and "401" in done.stderr and "Asked about 25 of" in done.stderr
    assert Counter(open_database(sqlite_url)).shop.menu.dishes["Crab Rangoon"].aliases == ("crab puffs",)
