"""The answers that a reply invites."""

import pytest

from orderbot.dispatcher.saving import Heard, save_turn
from orderbot.engines.engine import Plan
from orderbot.engines.trace import Trace
from orderbot.ordering.state import Offer, State
from orderbot.store import shop
from orderbot.tools.calls import Call
from tests.support.shops import cart_of, large_menu

OWN = [Offer(label="Yes", calls=[("add_items", {"items": [{"name": "Cola"}]})]), Offer(label="No")]


def state_of(counter):
    with counter.dispatcher.view(counter.caller) as visit:
        return visit.state


def labels(counter):
    return [offer.label for offer in state_of(counter).offers]


def ask_own_question(counter, *calls):
    plan = Plan(Trace(engine="reader"), list(calls), ["Did you mean Cola?"], offers=OWN)
    return save_turn(counter.database, Heard(counter.caller, "a kola", 0), plan, lambda: counter.now)


@pytest.mark.parametrize(("label", "asks"), [("Pickup", "place it"), ("Delivery", "address"), ("Dine-in", "table")])
def test_each_way_is_offered_and_understood(sample, label, asks):
    sample.set_rules(fulfilment=["pickup", "delivery", "dine_in"])
    sample.add("water")
    assert labels(sample) == ["Pickup", "Delivery", "Dine-in"]
    assert asks in sample.say(label).reply


@pytest.mark.parametrize("rule", [{"delivery_minimum": "20.00"}, {"postcodes": ["60601"]}])
def test_pickup_is_offered_in_place_of_a_delivery_that_cannot_be_made(sample, rule):
    sample.set_rules(**rule)
    sample.call("place_order", items=[{"name": "water"}], address="4 Mill Lane 99999")
    assert labels(sample) == ["Pickup"]


def test_a_read_back_offers_yes_and_not_yet_for_one_turn(sample):
    sample.call("place_order", items=[{"name": "water"}], fulfilment="pickup")
    assert labels(sample) == ["Yes", "Not yet"]
    assert not sample.say("Not yet").order and "Yes" not in labels(sample)
    sample.call("get_cart")
    assert sample.say("Yes").order and labels(sample) == []


def test_sections_are_capped_and_leave_room_for_the_last_question(sample):
    menu = large_menu(200)
    sample.change(shop.save_menu, menu)
    sample.call("search_menu")
    assert labels(sample) == list(menu.categories)[:8]
    sample.call("place_order", items=[{"name": next(iter(menu.dishes))}], fulfilment="pickup")
    sample.call("search_menu")
    assert labels(sample) == [*list(menu.categories)[:6], "Yes", "Not yet"]


def test_dishes_like_a_missing_one_are_offered(sample):
    sample.add("duck pizza")
    assert labels(sample) == ["Crispy Duck"]
    sample.call("get_item_info", item_name="duck pizza")
    assert labels(sample) == ["Crispy Duck"]


def test_a_question_about_a_dish_keeps_its_own_buttons(sample):
    sample.call("add_items", items=[{"name": "duck pizza"}, {"name": "pork dumplings"}])
    assert state_of(sample).questions and labels(sample) == []


def test_a_plans_own_question_is_the_only_one_and_a_yes_to_it_places_nothing(sample):
    sample.call("note_allergy", allergen="peanuts")
    older = sample.call("place_order", items=[{"name": "water"}], fulfilment="pickup").read_back
    answer = ask_own_question(sample, Call("add_items", {"items": [{"name": "kung pao chicken"}]}))
    assert "Total: $15.50" in answer.reply and "contains peanuts" in answer.reply
    assert answer.reply.endswith("Did you mean Cola?") and answer.reply.count("?") == 1
    assert state_of(sample).offers == OWN and not answer.read_back
    sample.dispatcher.chat(sample.caller, "Yes", "offline", shown=older)
    assert not sample.orders


def test_a_proposal_outranks_a_plans_question(sample):
    answer = ask_own_question(sample, Call("ask_first", {"action": "forget"}))
    assert answer.reply == "Shall I erase this chat and all that I know of you?" and labels(sample) == []


def test_a_state_that_was_stored_without_offers_loads():
    assert State.model_validate_json('{"discussed": ["Water"]}').offers == []


@pytest.mark.parametrize("answer", ["2 × Wings", "2", "the second"])
def test_a_count_that_makes_no_whole_portions_is_asked_about_and_its_wishes_are_kept(sample, answer):
    sample.load("grammar.json")
    assert "portions of 6" in sample.say("8 buffalo wings no salt").reply
    assert cart_of(sample.say(answer)) == "2 Wings +Buffalo (no salt)"
