"""Rate limits, and chats that wait for a slow model."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Semaphore

import pytest

from orderbot.dispatcher import Caller
from orderbot.settings import Settings
from orderbot.store.limits import LimitReached
from tests.support.scripted import ScriptedModel, says
from tests.support.serving import Server

ORDER = {"items": [{"name": "water"}], "fulfilment": "pickup"}


def test_the_clock_hour_resets_no_limit(stored):
    settings = Settings(_env_file=None, network_orders=2)

    def order(cookie):
        return stored.say("a water for pickup", "yes", caller=Caller.browser(cookie, "wifi", settings))

    stored.now += timedelta(minutes=59)
    assert order("a").order and order("b").order
    stored.now += timedelta(minutes=2)
    refused = order("c")
    assert refused.refusal.seconds == 58 * 60 and "Shall I" not in refused.reply
    stored.now += timedelta(minutes=58)
    assert order("d").order


def test_one_conversation_cannot_use_up_its_key(sample):
    settings = Settings(_env_file=None, visitor_messages=2, key_messages=10)
    sample.say("hello", "hello", caller=Caller.key(1, "greedy", settings))
    with pytest.raises(LimitReached):
        sample.say("hello", caller=Caller.key(1, "greedy", settings))
    assert sample.say("hello", caller=Caller.key(1, "another", settings)).reply


def test_keyless_lookups_are_limited_and_retry_after_is_true(sqlite_url):
    with Server(sqlite_url, {"ORDERBOT_NETWORK_MESSAGES": "3", "ORDERBOT_KEY_ORDERS": "1"}) as server:
        keyless, keyed = server.client(), server.client(server.make_key())
        assert [keyless.post("/api/search_menu").status_code for _ in range(4)] == [200, 200, 200, 429]
        assert keyed.post("/api/search_menu").status_code == 200
        for who in "ab":
            read_back = keyed.post("/api/place_order", json={"conversation": who, **ORDER}).json()["read_back"]
            response = keyed.post("/api/confirm_order", json={"conversation": who, "read_back": read_back})
        assert response.status_code == 429 and 3000 < int(response.headers["Retry-After"]) <= 3600


class Held(ScriptedModel):
    """It answers no request until it is closed."""

    def __init__(self):
        super().__init__()
        self.arrivals = Semaphore(0)

    def reply_to(self, request):
        self.arrivals.release()
        self.closing.wait()
        return says("What would you like?")


def test_chats_that_wait_for_the_model_hold_up_nothing_else(sqlite_url):
    with Held() as model, Server(sqlite_url, {**model.environment, "ORDERBOT_DEADLINE": "600"}) as server:
        client = server.client(server.make_key())
        with ThreadPoolExecutor(60) as pool:
            bodies = ({"conversation": str(number), "message": "sing me a song"} for number in range(60))
            chats = [pool.submit(client.post, "/api/chat", json=body) for body in bodies]
            try:
                assert all(model.arrivals.acquire(timeout=30) for _ in chats)
                assert client.get("/healthz").status_code == client.get("/signin").status_code == 200
                read_back = client.post("/api/place_order", json={"conversation": "c", **ORDER}).json()["read_back"]
                assert client.post("/api/confirm_order", json={"conversation": "c", "read_back": read_back}).is_success
                assert not any(chat.done() for chat in chats)
            finally:
                model.closing.set()
        assert all(chat.result().is_success for chat in chats)
