"""Conversations in other languages, with no model."""

import json
from uuid import uuid4

import pytest

from orderbot.dispatcher import Caller
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.state import State
from orderbot.safeguards.consent import is_yes
from orderbot.store.orders import bill_of
from orderbot.store.schema import open_database
from orderbot.wording import LANGUAGES, language_after, language_of, message, speaking
from tests.support.shops import Counter, cart_of, counter_for


def visit_in(language):
    """A new customer, whose browser asks for that language."""
    made = Counter(counter_for("takeaway").database)
    made.caller = Caller(uuid4().hex, in_browser=True, language=language)
    return made


def state_of(counter):
    with counter.dispatcher.view(counter.caller) as visit:
        return visit.state


def words(language, key, **blanks):
    with speaking(language):
        return message(key, **blanks)


@pytest.mark.parametrize(
    ("before", "said", "after"),
    [
        ("en", "Hola, quiero dos chop suey para recoger", "es"),
        ("en", "¿cuánto cuesta el pollo al limón?", "es"),
        ("en", "un pollo kung pao a domicilio, Calle Mayor 14", "es"),
        ("en", "zwei Frühlingsrollen bitte", "de"),
        ("en", "Bonjour, deux Spring Roll", "fr"),
        ("en", "我要一份麻婆豆腐", "zh"),
        ("zh", "Can I have a tea as well?", "en"),
        ("es", "je voudrais un thé", "fr"),
        ("es", "2 Hot and Sour Soup", "es"),
        ("de", "ok", "de"),
        *(
            ("en", said, "en")
            for said in (
                *("2 carne asada tacos con queso please", "tacos al pastor con queso y chile de arbol", "no", "ok"),
                *("gracias", "merci", "谢谢", "王伟", "María de la Cruz", "12 Rue de la Paix", "Calle Dos de Mayo 5"),
                *("hola, can I get two teas, gracias", "tow chp suey plz", "Vorrei due pizze per favore"),
                "Eu quero dois chop suey, por favor",
            )
        ),
    ],
)
def test_the_language_changes_only_on_clear_signs(before, said, after):
    assert language_after(said, State(language=before), counter_for("takeaway").shop.menu) == after


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The Kung Pao Chicken is lovely.", "en"),
        ("¡Claro! Te recomiendo el Kung Pao Chicken y el Egg Fried Rice.", "es"),
        ("Il pollo non contiene arachidi.", "it"),
        ("O frango não contém amendoim.", "pt"),
        ("Ten kurczak nie zawiera orzeszków ziemnych.", "pl"),
        ("このチキンは美味しいです", "ja"),
        ("推荐您试试Kung Pao Chicken。", "zh"),
        ("Senza arachidi.", "it"),
        ("Это блюдо без арахиса.", "ru"),
        ("Kung Pao Chicken", None),
        ("", None),
    ],
)
def test_language_of(text, language):
    assert language_of(text) == language


def test_the_conversation_keeps_its_language_until_the_customer_changes():
    counter = visit_in("de")
    assert counter.say("2 Lo Mein").reply.startswith("Ihre Bestellung bisher:\n2 × Lo Mein: 22,00\xa0$")
    assert counter.say("what is in my cart?").reply.startswith("Your order so far:")
    assert counter.add("Tea").reply.startswith("Your order so far:")
    counter.dispatcher.set_language(counter.caller, "fr")
    assert counter.say("forget me").reply.startswith("C'est fait.")
    assert state_of(counter).language == "fr"
    with pytest.raises(Refusal, match='no catalogue for "xx"'):
        counter.dispatcher.set_language(counter.caller, "xx")


@pytest.mark.parametrize(
    ("order", "address", "name", "yes"),
    [
        ("quiero dos Spring Roll", "Plaza de los Tres Reyes 5, 2º B", "María de la Cruz", "Sí, por favor"),
        ("je voudrais deux Spring Roll", "12 rue de la Paix, 75002 Paris", "Jean-Luc Le Grand", "oui merci"),
        ("zwei Spring Roll bitte", "Am Markt 3, 10115 Berlin", "Jürgen von der Heide", "passt"),
        ("我要两份Spring Roll", "和平路88号", "李好", "是的，谢谢"),
    ],
)
def test_an_order_for_delivery(order, address, name, yes):
    counter = Counter(open_database("sqlite://"))
    counter.load("takeaway.json")
    counter.set_rules(contact=["name", "phone"])
    counter.say(order)
    delivery = state_of(counter).offers[-1].label
    placed = counter.say(delivery, address, name, "+34 612 345 678", yes).order
    assert (placed.address, placed.name, placed.lines[0].quantity) == (address, name, 2)


@pytest.mark.parametrize(
    "said",
    ["Sí, por favor", "¡Sí!", "vale", "oui merci", "d’accord", "ja bitte", "passt", "好的", "是的，谢谢", "确认。"],
)
def test_a_whole_yes(said):
    assert is_yes(said)


@pytest.mark.parametrize(
    "said",
    [
        *("no, espera", "si tiene gluten no", "¿sí?", "sí, pero", "vale, caro", "sí, mal", "gracias", "todavía no"),
        *("oui mais", "pas d'accord", "non merci", "merci", "ja, aber…", "passt nicht", "bitte", "nein danke"),
        *("好的，再加一份", "不好", "好吗", "好贵", "不确认", "对了", "是不是", "先不要下单", "谢谢"),
    ],
)
def test_no_yes(said):
    assert not is_yes(said)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_button_that_sends_its_label(language):
    counter = visit_in(language)

    def tap(key, **blanks):
        answer = counter.say(words(language, key, **blanks))
        assert state_of(counter).language == language, key
        return answer

    def calls(key, **blanks):
        return [call.name for call in tap(key, **blanks).trace.calls]

    assert calls("page.ask_menu") == ["search_menu"]
    assert "Spring Roll" in counter.say("Starters").reply
    assert calls("page.ask_price", dish="Egg Fried Rice") == ["get_item_info"]
    assert calls("page.ask_hours") == ["get_restaurant_info"]
    assert calls("page.person") == ["call_staff"]
    assert calls("page.remember") == ["remember_me"]
    assert cart_of(counter.say("2 × Hot and Sour Soup")) == "2 Hot and Sour Soup"
    for way in ("dine_in", "delivery", "pickup"):
        assert tap(f"Button.{way}").trace.calls[0].arguments == {"fulfilment": way}
    assert tap("Button.not_yet").reply == words(language, "Remark.no_problem_cart")
    counter.call("get_cart")
    number = tap("Button.yes").order.number
    for key in ("page.ask_usual", "page.ask_last"):
        assert calls(key) == ["repeat_order"]
    counter.call("ask_first", action="clear")
    assert tap("page.no").cart.lines
    counter.call("ask_first", action="clear")
    assert not tap("Button.yes").cart.lines
    assert tap("page.cancel_order", number=number).orders[0].status == "cancelled"
    assert calls("page.forget") == ["forget_me"]


@pytest.mark.parametrize(
    ("said", "allergies"),
    [
        ("Soy alérgica a los frutos secos y al marisco", ["nuts", "shellfish"]),
        ("alergia: maní", ["peanuts"]),
        ("mi hijo es celíaco", ["gluten"]),
        ("no puedo comer huevo", ["egg"]),
        ("j'ai une allergie aux fruits à coque et à l'œuf", ["tree nuts", "egg"]),
        ("Ich habe eine Erdnussallergie", ["peanuts"]),
        ("ich bin gegen Sesam und Sellerie allergisch", ["sesame", "celery"]),
        ("ich bin laktoseintolerant", ["lactose"]),
        ("我对花生过敏", ["peanuts"]),
        ("我海鲜过敏", ["seafood"]),
        ("我女儿对鸡蛋、牛奶和榴莲过敏", ["egg", "milk", "榴莲"]),
        ("我对花生过敏对鸡蛋不过敏", ["peanuts"]),
        ("no soy alérgico al huevo", []),
        ("my son is allergic to soy", ["soy"]),
    ],
)
def test_allergies_are_recorded_in_english(said, allergies):
    counter = visit_in("en")
    assert not counter.say(said).cart.lines
    assert state_of(counter).allergies == allergies


@pytest.mark.parametrize(
    ("language", "taking_back"),
    [
        ("es", "quitar cacahuetes de mis alergias"),
        ("fr", "retirer arachides de mes allergies"),
        ("de", "Erdnüsse aus meinen Allergien streichen"),
        ("zh", "从过敏记录中删除花生"),
    ],
)
def test_an_allergy_is_taken_back_as_the_reply_says(language, taking_back):
    counter = visit_in(language)
    assert taking_back in counter.call("note_allergy", allergen="peanuts").reply
    counter.say(taking_back)
    assert state_of(counter).allergies == []


def test_the_kitchen_reads_english_and_the_read_back_holds_in_any_language():
    counter = visit_in("en")
    answer = counter.say("我对花生过敏，我要一份Kung Pao Chicken不要胡椒，自取")
    assert "花生过敏：此菜含有花生。" in answer.reply
    counter.dispatcher.set_language(counter.caller, "en")
    assert counter.call("get_cart").read_back == answer.read_back
    assert "已下单" in counter.say("好的").reply
    order = counter.orders[-1]
    (line,) = bill_of(order).lines
    assert (order.allergies, line.dish, line.note) == (["peanuts"], "Kung Pao Chicken", "不要胡椒")
    assert line.warning == "Allergy to peanuts: this contains peanuts."
    assert "过敏" not in json.dumps(json.loads(order.bill), ensure_ascii=False)


@pytest.mark.parametrize(
    ("language", "said", "cart"),
    [
        ("es", "3 Spring Roll y un Lo Mein sin cebolla", "1 Lo Mein -Onion; 3 Spring Roll"),
        ("es", "un Lo Mein sin pepinillos", "1 Lo Mein (sin pepinillos)"),
        ("de", "zweimal Spring Roll ohne Zwiebeln", "2 Spring Roll (ohne Zwiebeln)"),
        ("fr", "six Spring Roll et un grand Cola", "1 Cola +Large; 6 Spring Roll"),
        ("zh", "Lo Mein两份，3个Spring Roll", "2 Lo Mein; 3 Spring Roll"),
    ],
)
def test_dishes_and_notes(language, said, cart):
    assert cart_of(visit_in(language).say(said)) == cart


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("es", "ayer el Chop Suey estaba frío"),
        ("es", "veintidós Chop Suey"),
        ("es", "me llamo"),
        ("fr", "surtout jamais le Chop Suey"),
        ("de", "ich mag Chop Suey nicht"),
        ("zh", "三十份Chop Suey"),
    ],
)
def test_a_clause_with_an_unknown_word_changes_nothing(language, said):
    answer = visit_in(language).say(said)
    assert not answer.cart.lines
    assert said in answer.reply


def test_a_question_quotes_the_customer_s_own_word():
    counter = visit_in("es")
    assert "«pollo»" in counter.say("quiero dos pollo").reply
    assert cart_of(counter.say("el segundo")) == "2 Lemon Chicken"


@pytest.mark.parametrize("said", ["dos Cola", "espera", "¿cuánto cuesta?", "2 kung pao", "hold on"])
@pytest.mark.parametrize("asked", ["address", "name"])
def test_what_is_no_address_or_name_is_not_saved_as_one(asked, said):
    counter = Counter(open_database("sqlite://"))
    counter.load("takeaway.json")
    counter.set_rules(contact=["name"])
    counter.say("quiero un Lo Mein " + ("a domicilio" if asked == "address" else "para recoger"))
    assert state_of(counter).asking == asked
    counter.say(said)
    assert not getattr(state_of(counter).details, asked)
