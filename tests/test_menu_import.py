"""Choosing a file's columns, on the page and on the command line."""

import subprocess

from playwright.sync_api import expect

from tests.support.pages import press, sees
from tests.support.serving import ORDERBOT, environment, set_up_owner


def test_on_the_command_line(sqlite_url, tmp_path):
    (file := tmp_path / "menu.csv").write_text("Item,Cost,Guest,Allergens,Notes\nCake,1.00,3.00,egg, peanuts\n")

    def run(*more):
        command = [ORDERBOT, "menu", "import", file, "--yes", *more]
        return subprocess.run(command, env=environment(sqlite_url), cwd=tmp_path, capture_output=True, text=True)

    asked = run()
    assert asked.returncode and '"Cost" and "Guest"' in asked.stderr and "--column" in asked.stderr
    assert "as in price=Sell" in run("--column", "Guest").stderr
    shown = run("--column", "price=Guest").stdout
    assert shown.startswith('Check these first:\n  Row 2 ("Cake"): "egg" and "peanuts"')
    assert '"Guest" as Price' in shown and 'Not used: "Cost" and "Notes"' in shown and "New: Cake, $3.00" in shown


def test_on_the_page(browser, server):
    owner = set_up_owner(browser, server)
    owner.get_by_role("link", name="Menu").click()
    file = {"name": "menu.csv", "mimeType": "text/csv", "buffer": b"<b>Tea</b>,0.40,2.00\nPie,3.00,9.00\n"}
    owner.locator("input[type=file]").set_input_files(file)
    sees(owner, "No header row was found")

    def choose(letter, role):
        owner.get_by_role("combobox", name=f"Column {letter}").click()
        owner.keyboard.type(role)
        owner.get_by_role("option", name=role, exact=True).click()

    choose("A", "Name")
    choose("B", "Price")
    sees(owner, "New: <b>Tea</b>, $0.40")
    expect(owner.locator(".preview").first).to_contain_text("Column C is not used, but seems to hold prices")
    choose("C", "Price")
    sees(owner, "New: Pie, $9.00")
    expect(owner.get_by_text("Check these first")).to_be_hidden()
    press(owner, "Import this menu")
    sees(owner, "The menu has 2 dishes")
