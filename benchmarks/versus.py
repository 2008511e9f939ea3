"""Whole orders through the usual agent loop and through each mode, in one run.

By default the model is scripted: it waits 500 ms, then makes the calls that the reader would. With --real it is the
one that the environment names.
"""

import argparse
import random
import time
from collections import Counter
from contextlib import nullcontext
from pathlib import Path

from benchmarks.baseline import Baseline
from benchmarks.common import print_table
from orderbot import compare
from orderbot.cli.opening import shop_from
from orderbot.dispatcher import Caller
from orderbot.settings import Settings
from orderbot.store import shop
from orderbot.store.schema import open_database
from tests.support.scripted import ScriptedModel, calls, says

WAYS = ("create_agent", "langchain", "direct", "auto")


class Prompted(ScriptedModel):
    planned = ()

    def reply_to(self, request):
        is_done = request["messages"][-1]["role"] == "tool" or not self.planned
        return says("Here you are. Anything else?") if is_done else calls(*self.planned)


def whole_orders(files, count):
    """Each is a restaurant and its messages. A case that stops at a full cart gets a last "yes"."""
    with open_database("sqlite://").read() as session:
        sample = shop.load(session)
    pool = []
    for file in files or [compare.SAMPLE_CASES]:
        restaurant = shop_from(file.parent / "menus" / f"{file.stem}.json") if files else sample
        cases = [case for case in compare.read_cases(file.read_bytes()) if case.lines and (case.orders or files)]
        chosen = random.Random(1).sample(cases, min(count, len(cases)))
        pool += [(restaurant, case.turns + ["yes"] * (not case.orders)) for case in chosen]
    return pool


def play(way, restaurant, turns, settings, model):
    dispatcher, caller = compare.throwaway(restaurant.menu, restaurant.rules, settings), Caller("customer")
    rehearsal = compare.throwaway(restaurant.menu, restaurant.rules, settings)
    agent = Baseline(dispatcher, caller, restaurant.menu, restaurant.rules) if way == "create_agent" else None
    for engine in ("direct", "langchain"):
        dispatcher.router.warm_up(engine)
    totals = Counter()
    for message in turns:
        if model:
            model.planned = [
                (call.name, call.arguments) for call in rehearsal.chat(caller, message, "offline").trace.calls
            ]
        started = time.perf_counter()
        if agent:
            model_calls, tokens = agent.say(message)
        else:
            trace = dispatcher.chat(caller, message, way).trace
            model_calls, tokens = len(trace.steps), trace.tokens
        totals.update(turns=1, calls=model_calls, tokens=tokens, seconds=time.perf_counter() - started)
    with dispatcher.view(caller) as visit:
        totals["placed"] = visit.state.orders_placed
    return totals


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", type=Path, help="NAME.jsonl, with its menu in menus/NAME.json beside it")
    parser.add_argument("--orders", type=int, default=15, help="from each file")
    parser.add_argument("--real", action="store_true")
    given = parser.parse_args()
    orders, totals = whole_orders(given.cases, given.orders), {way: Counter() for way in WAYS}
    with nullcontext() if given.real else Prompted(delay=0.5) as model:
        settings = model.settings() if model else Settings(deadline=900)
        for way in WAYS:  # one way at a time, so that each keeps a local server's prompt cache
            if given.real:
                play(way, orders[0][0], ["What soups do you have?"], settings, model)
            for restaurant, turns in orders:
                totals[way].update(play(way, restaurant, turns, settings, model))
    print(
        f"{len(orders)} orders, {'real model ' + settings.model if given.real else 'scripted model, 500 ms a call'}\n"
    )
    header = ("Way", "Calls a turn", "Calls an order", "Tokens an order", "Seconds an order", "Times as fast", "Placed")
    rows = [
        (
            way,
            own["calls"] / own["turns"],
            *(own[figure] / len(orders) for figure in ("calls", "tokens", "seconds")),
            totals[WAYS[0]]["seconds"] / own["seconds"],
            own["placed"],
        )
        for way, own in totals.items()
    ]
    print_table(header, rows)


if __name__ == "__main__":
    main()
