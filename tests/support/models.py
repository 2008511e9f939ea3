"""The sample restaurant, with a scripted model on either path."""

from orderbot.store.schema import open_database
from tests.support.scripted import calls
from tests.support.shops import Counter

ORDER = ("place_order", {"items": [{"name": "chop suey", "quantity": 2}], "address": "321 Street"})
ADD_WATER = ("add_items", {"items": [{"name": "water"}]})
CONFIRM = ("confirm_order", {})


def counter_for(model, mode, /, **settings):
    counter = Counter(open_database("sqlite://"), model.settings(**settings), mode)
    counter.dispatcher.router.warm_up(mode)  # not within a short deadline
    return counter


def read_back(counter, model):
    model.replies.append(calls(ORDER))
    answer = counter.say("two chop suey to 321 Street")
    assert answer.read_back and len(answer.trace.steps) == 1
    return answer
