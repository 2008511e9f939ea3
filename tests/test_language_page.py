"""The customer's page in other languages, in Chromium."""

import pytest
from playwright.sync_api import expect
from sqlmodel import select

from orderbot.engines.trace import Trace
from orderbot.store.schema import open_database
from orderbot.store.tables import Turn
from orderbot.web.markup import transcript
from tests.support.pages import press, say, sees
from tests.support.serving import Server, open_page, set_up_owner
from tests.support.shops import Counter


def test_the_page_starts_from_the_browser_and_follows_the_talk_and_the_kitchen_reads_english(browser, sqlite_url):
    Counter(open_database(sqlite_url)).load("takeaway.json")
    with Server(sqlite_url) as server:
        page = open_page(browser, server.url, width=390, locale="es-MX")
        sees(page, "¿Alguna alergia?")
        page.get_by_role("tab", name="Carta").click()
        sees(page, "Alérgenos: cacahuetes y soja.")
        press(page, "Añadir")
        press(page, "Añadir al pedido")
        sees(page, "Hacer el pedido")
        page.get_by_role("tab", name="Chat").click()

        say(page, "Je suis allergique au soja, et c'est à emporter", "Puis-je valider")
        expect(page.locator(".line .warning")).to_contain_text("Allergie (soja)")
        press(page, "Oui")
        sees(page, "Annuler cette commande")

        page.locator(".st-key-language button").first.click()
        press(page, "Deutsch")
        expect(page.locator(".receipt")).to_contain_text("Allergie gegen Soja: Enthält Soja und Sojasauce.")
        page.reload()
        expect(page.locator(".receipt .total")).to_contain_text("Gesamt15,00")
        expect(page.locator("html")).to_have_attribute("lang", "de")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390

        kitchen = set_up_owner(browser, server)
        kitchen.goto(f"{server.url}/kitchen")
        expect(kitchen.locator(".ticket").first).to_contain_text("Allergy to soy: this contains soy and soy sauce.")
        expect(kitchen.locator(".ticket").first).to_contain_text("$15.00")


def test_a_model_s_talk_is_a_bubble_and_the_facts_are_a_card(browser, server):
    page = open_page(browser, server.url, width=390, locale="it-IT")
    say(page, "two chop suey", "Your order so far")
    with open_database(server.database_url).write() as session:
        turn = session.exec(select(Turn)).one()
        turn.reply = f"A <b>fine</b> choice!\n{turn.reply}"
        turn.trace = Trace(engine="direct", talk="A <b>fine</b> choice!").model_dump_json()
    page.reload()
    expect(page.locator(".transcript .facts")).to_contain_text("2 × Chop Suey: $30.00")
    expect(page.locator(".transcript .reply").last).to_have_text("A <b>fine</b> choice!")


@pytest.mark.parametrize(
    ("reply", "shown"),
    [
        ("Tea: $2\nEnjoy", '<div class="facts">Tea: $2</div><div class="bubble reply">Enjoy</div>'),
        ("Enjoy", '<div class="bubble reply">Enjoy</div>'),
        ("Enjoyable Tea: $2", '<div class="bubble reply">Enjoyable Tea: $2</div>'),
    ],
)
def test_talk_is_whole_rows_at_either_end(reply, shown):
    assert transcript([("", reply, "Enjoy")]) == f'<div class="transcript">{shown}</div>'
