"""The examples in the reader's grammar.toml, played on tests/data/grammar.json.

    a tea | to 4 Mill Lane = 1 Tea & address: 4 Mill Lane & reply: What name

Bars separate the messages, and the cart follows the equals sign. After each & comes a detail of the order with its
exact value, or some words of the last reply.
"""

import pytest

from orderbot.dispatcher import Caller
from orderbot.engines.reader.language import english
from tests.support.shops import cart_of, counter_for

EXAMPLES = [
    pytest.param(example, id=f"{rule.name}: {example.partition(' =')[0]}")
    for rule in english().rules
    for example in rule.examples
]


def test_every_rule_has_an_example():
    assert [rule.name for rule in english().rules if not rule.examples] == []


@pytest.mark.parametrize("example", EXAMPLES)
def test_example(example, request):
    conversation, result = example.split(" =")
    cart, *checks = map(str.strip, result.split(" & "))
    wanted = dict(check.split(": ", 1) for check in checks)
    counter, caller = counter_for("grammar"), Caller(request.node.name, in_browser=True)
    answer = counter.say(*conversation.split(" | "), caller=caller)
    assert cart_of(answer) == cart
    assert wanted.pop("reply", "") in answer.reply
    with counter.dispatcher.view(caller) as visit:
        assert visit.state.details.model_dump(include=set(wanted)) == wanted
