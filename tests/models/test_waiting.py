"""A scripted model as a good waiter: its words, its offers, a loose yes, and the customer's details."""

import pytest

from orderbot.store import inbox
from tests.support.models import ADD_WATER, CONFIRM, counter_for, read_back
from tests.support.scripted import calls, says
from tests.support.shops import cart_of

ADD_LO_MEIN = ("add_items", {"items": [{"name": "Lo Mein"}]})


def test_its_words_stand_beside_its_calls(counter, model):
    model.replies.append(calls(ADD_LO_MEIN) | says("Lo Mein is the milder of the two. Anything else?"))
    answer = counter.say("whichever noodles are milder")
    assert answer.trace.talk == "Lo Mein is the milder of the two." and answer.reply.startswith(answer.trace.talk)
    assert answer.reply.endswith("Is that for pickup or delivery?")
    assert [call.by for call in answer.trace.calls] == ["model", "code"]


def test_a_yes_to_its_question_places_nothing(counter, model):
    order = ("place_order", {"items": [{"name": "Lo Mein"}], "fulfilment": "pickup"})
    model.replies += [calls(order) | says("Did you want a Water too?"), calls(ADD_WATER)]
    answer = counter.say("lo mein for pickup, and I'm thirsty")
    assert answer.reply.endswith("Did you want a Water too?") and "Shall I place" not in answer.reply
    assert cart_of(counter.say("yes")) == "1 Lo Mein; 1 Water" and not counter.orders


def test_an_answer_in_between_leaves_the_read_back_standing(counter, model):
    read_back(counter, model)
    model.replies.append(says("Chop Suey is gentle, with plenty of crunch."))
    assert counter.say("is it spicy?").reply.endswith("Shall I place it?")
    assert counter.say("yes").order


def test_each_dish_that_it_names_gets_codes_warning(counter, model):
    counter.call("note_allergy", allergen="peanuts")
    model.replies.append(says("Try the kung pao, or the Lemon Chicken."))
    assert counter.say("what's good?").reply.splitlines()[1:] == [
        "⚠ Kung Pao Chicken. Allergy to peanuts: this contains peanuts."
    ]


def test_in_auto_advice_and_a_yes_to_its_offer_go_to_the_model(model):
    counter = counter_for(model, "auto")
    model.replies += [says("For four, I'd take 2 Chop Suey and 2 Lo Mein, $52.00 in all. Shall I?"), calls(ADD_LO_MEIN)]
    assert counter.say("what do you recommend?").reply.startswith("For four")
    assert cart_of(counter.say("yes please")) == "1 Lo Mein"
    assert not counter.say("and a water").trace.steps


def test_in_auto_the_reader_takes_a_plain_order_after_advice(model):
    counter = counter_for(model, "auto")
    model.replies.append(says("Try the Lo Mein."))
    answer = counter.say("what do you recommend?", "two chop suey")
    assert cart_of(answer) == "2 Chop Suey" and not answer.trace.steps


def test_one_refused_request_rests_the_model_for_nobody(model):
    counter = counter_for(model, "auto")
    model.replies += [400, says("Try the Lo Mein.")]
    assert counter.say("what do you recommend?", "what do you recommend?").reply == "Try the Lo Mein."


@pytest.mark.parametrize(
    "message",
    [
        "Yes, that all looks scrumptious",
        "yes I am absolutely ravenous",
        "perfect, the kids will be thrilled",
        "Sí, tiene una pinta buenísima",
        "Oui, ça a l'air succulent",
        "Ja, das klingt himmlisch",
        "好的，看起来真香",
    ],
)
def test_a_loose_yes_takes_two_keys(counter, model, message):
    read_back(counter, model)
    model.replies += [says("Thank you!"), calls(("get_cart", {})), calls(CONFIRM) | says("Enjoy!")]
    assert counter.say(message, "show me").order is None
    answer = counter.say(message)
    assert answer.order.total == "30.00" and "Enjoy" not in answer.reply and len(counter.orders) == 1


@pytest.mark.parametrize(
    "message",
    [
        "yes, the lo mein",
        "yes, 3",
        "ok so",
        "yes I will ask my wife",
        "sí, pero sin cebolla",
        "no, espera",
        "si puedo pagar con tarjeta",
        "oui mais attendez",
        "ja, und eine Cola",
        "ja, aber erst morgen",
        "好的，再加一份",
        "好吗",
    ],
)
def test_a_doubtful_yes_is_told_what_to_type(counter, model, message):
    read_back(counter, model)
    model.replies.append(calls(CONFIRM))
    answer = counter.say(message)
    assert [each.variant for each in answer.outcomes if type(each).__name__ == "NotPlaced"] == ["unsure"]
    assert not counter.orders and answer.read_back


def test_a_loose_yes_with_a_change_places_nothing(counter, model):
    read_back(counter, model)
    model.replies.append(calls(ADD_WATER, CONFIRM))
    assert counter.say("Yes, that all looks scrumptious").order is None


@pytest.mark.parametrize(
    ("said", "given", "kept"),
    [
        ("to three twenty-one Main Street", {"address": "321 Main Street"}, "321 Main Street"),
        ("4 mill rd apt 2 innit", {"address": "Apartment 2, 4 Mill Road, Springfield"}, "Apartment 2, 4 Mill Road"),
        ("llévalo a la calle Mayor catorce, por favor", {"address": "Calle Mayor 14"}, "Calle Mayor 14"),
        ("they call me john", {"name": "John Doe"}, "John"),
        ("for my gran", {"name": "John Doe"}, ""),
        ("ring two one two five five five oh one two three", {"phone": "212-555-0123"}, "212-555-0123"),
    ],
)
def test_a_detail_is_kept_as_far_as_it_was_said(counter, model, said, given, kept):
    model.replies.append(calls(("place_order", given)))
    counter.say(said)
    with counter.dispatcher.view(counter.caller) as visit:
        assert getattr(visit.state.details, *given) == kept


def test_a_wrong_house_number_is_not_dropped_in_silence(counter, model):
    model.replies.append(calls(("place_order", {"address": "12 Ash Lane"})))
    assert "type it again" in counter.say("mine is the blue door, ash lane, up at 21 somewhere").reply


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ({"note": "la salsa aparte (sauce on the side)"}, "la salsa aparte (sauce on the side)"),
        ({"options": ["hot", "sauce apart"]}, '"quiero un lo mein con la salsa aparte" (sauce apart)'),
        ({"note": "sauce on the side"}, '"quiero un lo mein con la salsa aparte" (sauce on the side)'),
    ],
)
def test_a_note_stays_as_the_customer_wrote_it(counter, model, given, kept):
    model.replies.append(calls(("add_items", {"items": [{"name": "Lo Mein", **given}]})))
    assert counter.say("quiero un lo mein con la salsa aparte").cart.lines[0].note == kept


def test_a_note_that_names_an_option_is_charged_for(sample):
    answer = sample.add("Lo Mein", note="double mushroom, sauce on the side")
    assert cart_of(answer) == "1 Lo Mein ++Mushroom (sauce on the side)" and answer.cart.total == "13.00"


def test_two_entries_of_one_dish_add_up(sample):
    items = [{"name": "Water", "quantity": 2}, {"name": "Water"}]
    assert [cart_of(sample.call("place_order", items=items)) for _ in range(2)] == ["3 Water"] * 2


def test_the_staff_are_told_why(counter, model):
    model.replies.append(calls(("call_staff", {"reason": "Last order was cold"})))
    counter.say("la comida llegó fría")
    with counter.database.read() as session:
        assert [inbox.reason_for(session, call) for call in inbox.wanting_help(session)] == ["Last order was cold"]
