"""Taps whose timing does not depend on the speed of the machine."""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def double_tap(page, name, between, device="mouse"):
    """The second tap is stamped 700 ms after the first, however long the page takes to redraw in between."""
    button(page, name).hover()
    box = button(page, name).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    browser, began = page.context.new_cdp_session(page), page.evaluate("Date.now()") / 1000

    def tap(at):
        if device == "touch":
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})
        else:
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": at}
                browser.send("Input.dispatchMouseEvent", event)

    tap(began)
    between()
    tap(began + 0.7)
    page.keyboard.press("Shift")  # ends the gesture
