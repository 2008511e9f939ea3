from datetime import timedelta

from orderbot.dispatcher import Caller
from orderbot.owner import editing
from orderbot.store import orders
from orderbot.store.schema import open_database
from orderbot.tools.calls import Call
from tests.support.shops import Counter, cart_of
from tests.test_store import everything


def come_back(counter):
    counter.now += timedelta(days=7)


def test_a_regular_gets_their_usual_address_and_allergies_at_todays_prices(takeaway):
    takeaway.say("remember me", "I'm allergic to sesame")
    for order in ("lo mein and a tea", "a tea and a lo mein", "a water"):
        takeaway.say(f"{order} to 4 Mill Lane", "yes")
        come_back(takeaway)
    takeaway.change(editing.save_dish, "Lo Mein", {"price": "12"})
    takeaway.change(editing.save_dish, "Tea", {"available": False})
    reply = takeaway.say("my usual please").reply
    assert all(text in reply for text in ("Tea is sold out", "Total: $12.00", "4 Mill Lane", "contains sesame"))
    assert cart_of(takeaway.say("start over", "same as last time", "same as last time")) == "1 Water"


def test_nobody_is_remembered_unasked(takeaway):
    takeaway.say("I'm allergic to sesame", "lo mein to 4 Mill Lane", "yes")
    come_back(takeaway)
    assert "don't have an earlier order" in takeaway.say("my usual").reply
    assert "pickup or delivery" in takeaway.say("lo mein").reply and "sesame" not in takeaway.say("my total").reply


def test_a_name_or_phone_number_finds_nobody(takeaway):
    takeaway.say("remember me", "a tea to 4 Mill Lane, my name is Sam, phone 555-123-4567", "yes")
    answer = takeaway.say(
        "remember me", "my name is Sam, phone 555-123-4567", "my usual", caller=Caller("another", True)
    )
    assert not answer.cart.lines and "Mill" not in answer.reply


def test_forget_me_erases_everything_once_the_kitchen_is_done(takeaway):
    takeaway.say("remember me", "I'm allergic to kiwi", "a tea to 4 Mill Lane", "yes", "forget me")
    assert takeaway.orders[0].address == "4 Mill Lane"
    assert not takeaway.say("my usual").cart.lines
    takeaway.change(orders.move, 1, "completed")
    left = str(everything(takeaway.database))
    assert "Mill Lane" not in left and "kiwi" not in left and takeaway.orders[0].total == 200


def test_forget_me_leaves_nothing_in_the_databases_files(sqlite_url, tmp_path):
    counter = Counter(open_database(sqlite_url))
    counter.say("a water to 4 Quillfeather Lane", "yes")
    counter.change(orders.move, 1, "completed")
    counter.dispatcher.act(
        counter.caller, Call("add_items", {"items": [{"name": "Water", "options": ["for Zebedee"]}]})
    )
    assert "requests to the kitchen are gone" in counter.say("forget me").reply
    files = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert b"Chop Suey" in files and b"Quillfeather" not in files and b"Zebedee" not in files


def test_a_retried_message_counts_once_after_forget_me(stored):
    def send(message, message_id):
        return stored.dispatcher.chat(stored.caller, message, "offline", message_id)

    send("add a water", "1")
    send("forget me", "2")
    assert cart_of(send("add a water", "1")) == "1 Water"
