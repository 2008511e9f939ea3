"""Random calls, messages, menu edits and waits. Whatever the sequence, the rules of an order hold."""

from datetime import timedelta
from decimal import ROUND_HALF_UP, Decimal

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from orderbot.ordering.dishes import OptionId
from orderbot.owner import editing
from orderbot.store.schema import open_database
from orderbot.tools.calls import Call
from orderbot.tools.visit import Consent
from tests.support.shops import Counter

DISHES = st.sampled_from(["Lo Mein", "Tea", "Cola", "Chop Suey"])
NAMES = DISHES | st.sampled_from(["chicken", "pizza", "#1", "#2", "all"])
QUANTITIES = st.sampled_from([1, 1, 2, 3, 30, 0, -1, 1.5, 51])
OPTIONS = st.lists(
    st.sampled_from(["hot", "mild", "large", "small", "extra cashew", "no onion", "light mushroom", "crispy"]),
    max_size=3,
)
ITEMS = st.lists(st.fixed_dictionaries({"name": NAMES, "quantity": QUANTITIES, "options": OPTIONS}), max_size=3)
CALLS = st.one_of(
    st.builds(Call, st.just("add_items"), st.fixed_dictionaries({"items": ITEMS})),
    st.builds(
        Call,
        st.just("place_order"),
        st.fixed_dictionaries({"items": ITEMS, "address": st.sampled_from(["", "4 Mill Lane"])}),
    ),
    st.builds(
        Call,
        st.just("change_item"),
        st.fixed_dictionaries(
            {"item_name": NAMES}, optional={"quantity": QUANTITIES, "options": OPTIONS, "swap_for": NAMES}
        ),
    ),
    st.builds(Call, st.just("remove_item"), st.fixed_dictionaries({"item_name": NAMES})),
    st.builds(Call, st.sampled_from(["get_cart", "confirm_order", "cancel_order", "repeat_order", "search_menu"])),
)


class Ordering(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.counter = Counter(open_database("sqlite://"))
        self.counter.load("takeaway.json")
        self.last, self.last_at, self.totals, self.read_backs = None, None, [], ["none"]

    def check(self, answer, agreed=False):
        if answer.order:
            assert agreed and self.last.read_back and self.counter.now - self.last_at <= timedelta(minutes=15)
            assert (answer.order.lines, answer.order.total) == (self.last.cart.lines, self.last.cart.total)
            assert answer.order.address in self.last.reply and not answer.cart.lines
            self.totals.append(Decimal(answer.order.total) * 100)
        self.check_bill(answer.order or answer.cart)
        self.last, self.last_at = answer, self.counter.now
        self.read_backs += [answer.read_back] if answer.read_back else []

    def check_bill(self, bill):
        """Worked out afresh from today's menu."""
        menu, total = self.counter.shop.menu, 0
        for line in bill.lines:
            dish = menu.dishes[line.item]
            assert dish.available and 1 <= line.quantity <= 50
            total += dish.price * line.quantity
            portions = {option.name: {"none": 0, "extra": 2}.get(option.amount, 1) for option in line.options}
            for group in menu.groups_of(dish):
                taken = [option for option in group.options if portions.get(option.name)]
                assert group.min <= len(taken) <= (group.max or 99) and all(option.available for option in taken)
                total += sum(option.price * portions[option.name] for option in taken) * line.quantity
        taxed = total * (1 + self.counter.shop.rules.tax_percent / 100)
        assert Decimal(bill.total) * 100 == taxed.quantize(1, ROUND_HALF_UP)

    @rule(call=CALLS)
    def call(self, call):
        self.check(self.counter.dispatcher.act(self.counter.caller, call))

    @rule(
        message=st.sampled_from(
            ["a tea for pickup", "skip it", "large", "no", "yes but make it two", "what's my total?"]
        )
    )
    def say(self, message):
        self.check(self.counter.say(message))

    @rule(first=st.booleans())
    def say_yes(self, first):
        if first:
            self.say("one water for pickup")
        self.check(self.counter.say("yes"), agreed=True)

    @rule(data=st.data())
    def confirm_any_read_back(self, data):
        chosen = data.draw(st.sampled_from(self.read_backs))
        answer = self.counter.dispatcher.act(self.counter.caller, Call("confirm_order"), consent=Consent(chosen))
        self.check(answer, agreed=bool(self.last and self.last.read_back == chosen))

    @rule(
        dish=DISHES,
        fields=st.sampled_from(
            [
                {"price": "3.33"},
                {"price": "7"},
                {"available": False},
                {"available": True},
                {"option_groups": ["Cup Size"]},
                {"option_groups": []},
            ]
        ),
    )
    def edit_dish(self, dish, fields):
        self.counter.change(editing.save_dish, dish, fields)

    @rule(
        option=st.sampled_from([("Extras", "Cashew"), ("Cup Size", "Large"), ("Cup Size", "Small")]),
        available=st.booleans(),
    )
    def stock_option(self, option, available):
        self.counter.change(editing.stock_option, OptionId(*option), available)

    @rule(percent=st.sampled_from(["0", "8.875"]))
    def set_tax(self, percent):
        self.counter.change(editing.save_settings, {"tax_percent": percent})

    @rule(minutes=st.sampled_from([1, 16]))
    def wait(self, minutes):
        self.counter.now += timedelta(minutes=minutes)

    @invariant()
    def each_confirmed_order_is_stored_once(self):
        assert [order.total for order in self.counter.orders] == self.totals


TestOrdering = Ordering.TestCase
TestOrdering.settings = settings(max_examples=50, stateful_step_count=30)
