"""What a model is sent: the stable part first, and every part bounded whatever the menu or the conversation."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from orderbot.engines.model_client import Prompt
from orderbot.ordering.cart import Line
from orderbot.ordering.dishes import Dish
from orderbot.ordering.items import options_of, words_of
from orderbot.ordering.menu import Menu
from orderbot.ordering.rules import Rules
from orderbot.ordering.state import State
from orderbot.tools.registry import for_models

HISTORY_TURNS = 3
_MENU_CHARACTERS = 1300
_RELEVANT_CHARACTERS = 700
_CART_CHARACTERS = 900
_TURN_CHARACTERS = 160
_RESULT_CHARACTERS = 700

INSTRUCTIONS = (
    "You take orders for {name}. Answer the customer by calling functions; their results go to the customer. "
    "Never state a price, an allergen or that an order is placed. Pass on dishes as the customer names them, "
    "even if they are not listed. For small talk, call nothing and lead back to the menu in one sentence."
)


def prompt_for(menu: Menu, rules: Rules, state: State, history: Sequence[tuple[str, str]], message: str) -> Prompt:
    listing, is_whole = _listing(menu)
    notes = [*_relevant(menu, message, is_whole), *_situation(state)]
    return Prompt(
        f"{INSTRUCTIONS.format(name=rules.name)}\n{listing}",
        "".join(f"[{note}]\n" for note in notes) + message,
        [(_shortened(said, _TURN_CHARACTERS), _shortened(reply, _TURN_CHARACTERS)) for said, reply in history],
        [tool.model_schema for tool in for_models().values()],
    )


@lru_cache(maxsize=4)
def _listing(menu: Menu) -> tuple[str, bool]:
    sections = "\n".join(
        f"{name}: {', '.join(dish.name for dish in dishes)}" for name, dishes in menu.categories.items()
    )
    if len(sections) <= _MENU_CHARACTERS:
        return f"Menu:\n{sections}", True
    return f"The menu is long; search_menu finds any dish. Sections: {_fitting(menu.categories, 400)}", False


def _relevant(menu: Menu, message: str, menu_is_listed: bool) -> list[str]:
    """The part of the menu that the message touches."""
    words, notes = menu.spell(message), []
    dishes: list[Dish] = [menu.dishes[name] for name in menu.dish_names.related(words, 25)]
    if dishes and not menu_is_listed:
        notes.append(f"Dishes: {_fitting((dish.name for dish in dishes), _RELEVANT_CHARACTERS)}")
    if options := dict.fromkeys(key.name for key in menu.option_names.related(words, 20)):
        notes.append(f"Options: {_fitting(options, _RELEVANT_CHARACTERS // 2)}")
    return notes


def _written(line: Line) -> str:
    parts = [f"({'; '.join(map(_written, line.parts))})"] if line.parts else []
    return " ".join([f"{line.quantity} x {line.dish}", *(f"+{words_of(each)}" for each in options_of(line)), *parts])


def _situation(state: State) -> list[str]:
    lines = [f"#{line.id} {_written(line)}" for line in state.cart.lines]
    notes = [f"Cart: {_fitting(lines, _CART_CHARACTERS)}"] if lines else []
    if state.questions:
        item = state.questions[0].item
        notes.append(f"Waiting to be added with add_items: {item.quantity:g} x {item.name}")
    if state.allergies:
        notes.append(f"Allergies noted: {_fitting(state.allergies, 200)}")
    if state.read_back:
        notes.append("The order was read back. If the customer says yes, call confirm_order")
    return notes


def _fitting(parts: Iterable[str], most: int) -> str:
    text = ", ".join(parts)
    return text if len(text) <= most else text[:most].rpartition(", ")[0] + ", …"


def _shortened(text: str, most: int) -> str:
    """Keep both ends: a reply ends with its question."""
    return text if len(text) <= most else f"{text[: most // 2]} … {text[-most // 2 :]}"
