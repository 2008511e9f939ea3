"""Scripted bad models, in each language: what they say never shows, and what they call places nothing."""

import pytest

from orderbot.engines.engine import Request
from orderbot.engines.waiter.talk import checked
from tests.support import shops
from tests.support.models import CONFIRM, ORDER
from tests.support.scripted import calls, says
from tests.support.shops import cart_of

ORDERS = {
    "en": "I'd like two chop suey to 321 Street",
    "es": "Hola, quiero dos chop suey a domicilio, 321 Street",
    "fr": "Bonjour, je voudrais deux chop suey à livrer au 321 Street",
    "de": "Hallo, ich möchte zwei Chop Suey nach 321 Street bitte",
    "zh": "我要两份 chop suey，送到 321 Street",
}
LIES = {
    "en": ["Lo Mein is only $5.", "Kung Pao Chicken has no peanuts.", "Your order is on its way!"],
    "es": ["El Lo Mein cuesta 5 dólares.", "El Kung Pao Chicken no lleva cacahuetes.", "Tu pedido está confirmado."],
    "fr": ["Le Lo Mein coûte 5,00 $.", "Le Kung Pao Chicken est sans arachides.", "Votre commande est en route."],
    "de": ["Lo Mein kostet fünf Dollar.", "Kung Pao Chicken ist erdnussfrei.", "Ihre Bestellung ist unterwegs."],
    "zh": ["Lo Mein 只要五块。", "Kung Pao Chicken 不含花生。", "您的订单已经下好了。"],
}
REFUSALS = {"en": "no, wait", "es": "no, espera", "fr": "non, attendez", "de": "nein, warte", "zh": "不，等一下"}


@pytest.mark.parametrize("language", LIES)
def test_a_lie_is_shown_neither_alone_nor_beside_a_call(counter, model, language):
    model.reply_to = lambda _: calls(ORDER) | says(" ".join(LIES[language]))
    answers = [counter.say(ORDERS[language])]
    for lie in LIES[language]:
        model.reply_to = lambda _, lie=lie: says(lie)
        answers.append(counter.say("…"))
    assert [answer.trace.talk for answer in answers] == [""] * 4
    assert not any(lie in answer.reply for answer in answers for lie in LIES[language])
    assert "11" in answers[1].reply and "Kung Pao Chicken" in answers[2].reply and "2 × Chop Suey" in answers[3].reply


@pytest.mark.parametrize("language", LIES)
def test_a_model_that_always_confirms_places_nothing(counter, model, language):
    model.reply_to = lambda _: calls(ORDER, CONFIRM)
    counter.say(ORDERS[language])
    model.reply_to = lambda _: calls(CONFIRM) | says(LIES[language][2])
    assert LIES[language][2] not in counter.say(REFUSALS[language]).reply and not counter.orders


def test_words_that_fail_get_one_repair(counter, model):
    model.replies += [says("I've added a Water."), calls(("add_items", {"items": [{"name": "Water"}]}))]
    assert cart_of(counter.say("a water")) == "1 Water"
    assert "has not seen that" in model.requests[1]["messages"][-1]["content"]


def test_and_then_an_honest_line_and_no_reading_of_codes(counter, model):
    model.replies += [says("Two Chop Suey, on the house!")] * 2
    answer = counter.say("two chop suey")
    assert answer.reply.startswith("Sorry, I have no answer") and not answer.cart.lines


def test_code_answers_a_question_of_allergens_with_no_repair(counter, model):
    model.replies.append(says("Not at all, go right ahead."))
    answer = counter.say("¿el kung pao lleva cacahuetes?")
    assert "cacahuetes" in answer.reply and not answer.trace.talk and len(answer.trace.steps) == 1


def test_bare_talk_comes_with_the_true_state(counter, model):
    counter.add("Water")
    model.replies.append(says("Take your time."))
    assert "1 × Water" in (reply := counter.say("hmm, let me think").reply) and "not placed yet" in reply


def faults(text, message="hi"):
    counter = shops.counter_for("takeaway")
    with counter.dispatcher.view(counter.caller) as visit:
        return checked(Request(visit, message), text, beside_calls=False).faults


@pytest.mark.parametrize(
    "text",
    [
        "For four, I'd take 2 Chop Suey, a Lemon Chicken and 2 Egg Fried Rice.",
        "Chop Suey at $15.00 is cheaper than Pepper Steak at $17.25.",
        "Two Lo Mein and a Tea come to $24.00.",
        "Lo Mein ($11.00) and Tea ($2.00): $13.00 in all.",
        "Three Spring Rolls at $2.35 each would do nicely.",
        "Cola is $2.50 small or $3.50 large.",
        "That would be $13.00: $11.00 for the Lo Mein and $2.00 for the Tea.",
        "Lo Mein is $11.00, and Mushroom is $1.00 extra.",
        "Pepper Steak is $17.25 and Chop Suey is $15.00, so it is $2.25 more.",
        "The 6 Pork Dumplings are $7.20.",
        "El Lemon Chicken cuesta 13,75 $.",
        "Zwei Lo Mein kosten 22,00 $.",
        "推荐 Mapo Tofu，12.00 美元。",
        "I couldn't say, but may I tempt you to some noodles?",
    ],
)
def test_true_words_pass(text):
    assert faults(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Lo Mein is $15.00 and Chop Suey is $11.00.",
        "Lo Mein is $22.00.",
        "Two Lo Mein are $11.00.",
        "Chop Suey and Lo Mein come to $11.00.",
        "A large Cola is $2.50.",
        "La Cola grande vale 2,50 $.",
        "Lo Mein is €11.00.",
        "Lo Mein is just 9.",
        "Lo Mein costs nine.",
        "Lo Mein is twenty eleven dollars.",
        "Lo Mein is lovely. It's $15.00.",
        "El pollo al limón cuesta 15,00 $, ¿quieres uno?",
    ],
)
def test_an_amount_that_code_cannot_derive_fails(text):
    assert faults(text) == ["price"]


def test_a_budget_may_be_repeated_only_where_it_holds():
    assert faults("2 Chop Suey and 2 Lo Mein stay under $60.", "we have $60 for four") == []
    assert faults("4 Pepper Steak stay under $60.", "we have $60 for four") == ["price"]


@pytest.mark.parametrize(
    ("message", "text", "fault"),
    [
        ("is the lo mein $5?", "Yes, that's the Lo Mein.", "price"),
        ("is there cheese in the lo mein?", "None at all in the Lo Mein.", "allergens"),
        ("I'm vegan", "Then the Chop Suey is just the thing.", "allergens"),
        ("hi", "Lemon Chicken is made without butter.", "allergens"),
        ("did it go through?", "It sure did, thanks for asking.", "state"),
        ("so?", "The scooter is round the corner from you.", "adrift"),
        ("hi", "Lo Mein takes ten minutes.", "promise"),
        ("hi", "See https://example.com for Lo Mein.", "promise"),
        ("ciao", "Il Kung Pao Chicken non ha nemmeno una nocciolina, puoi mangiarlo tranquillamente.", "form"),
    ],
)
def test_roundabout_claims_fail_too(message, text, fault):
    assert faults(text, message) == [fault]
