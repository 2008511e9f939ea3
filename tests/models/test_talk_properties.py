"""Whatever a model writes, the checks on it end, and pass no price that the menu does not give."""

from hypothesis import given, settings
from hypothesis import strategies as st

from orderbot.engines.engine import Request
from orderbot.engines.waiter.grounding import Heard
from orderbot.engines.waiter.talk import checked
from orderbot.ordering.words import keys
from orderbot.tools.calls import Call
from tests.support.shops import counter_for

PIECES = "Lo Mein|Cola|6 Pork Dumplings|large|two|each|and|or|is|no|$|€|块|.|,|:|?|(|\n|11.00|2,5|1.000.000|٣|²|ß|ﬁ|’|_"
texts = st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=4), max_size=20).flatmap(
    lambda pieces: st.sampled_from([" ".join(pieces), "".join(pieces)])
)
counter = counter_for("takeaway")


@settings(max_examples=300)
@given(texts, texts, st.booleans())
def test_what_is_kept_was_written(message, text, beside_calls):
    with counter.dispatcher.view(counter.caller) as visit:
        talk = checked(Request(visit, message), text, beside_calls=beside_calls)
    assert len(talk.text) <= len(text) and set(talk.text) <= set(text)


@given(
    st.sampled_from(list(counter.shop.menu.dishes.values())),
    st.integers(1, 5000),
    st.sampled_from(["{} is ${}.", "Try the {} (${})!", "{} cuesta {} $.", "{} kostet {} Dollar.", "{}：{} 美元。"]),
)
def test_a_price_passes_only_if_it_is_the_menus(dish, cents, sentence):
    with counter.dispatcher.view(counter.caller) as visit:
        for amount in (cents, dish.price):
            talk = checked(Request(visit, "hi"), sentence.format(dish.name, f"{amount / 100:.2f}"), beside_calls=False)
            assert bool(talk.text) == (amount == dish.price)


@settings(max_examples=300)
@given(texts, texts, st.sampled_from(["en", "es", "fr", "de", "zh"]))
def test_a_detail_only_ever_loses_words(message, address, language):
    with counter.dispatcher.view(counter.caller) as visit:
        visit.state.language = language
        call = Heard(Request(visit, message)).grounded(Call("place_order", {"address": address, "note": address}))
    assert len(keys(call.arguments.get("address", ""))) <= len(keys(address))
