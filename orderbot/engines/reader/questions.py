"""Stage 5, for a question: choose the calls that answer it."""

from collections.abc import Sequence

from orderbot.engines.reader.clauses import Clause
from orderbot.engines.reader.tokens import Token, after, before
from orderbot.ordering import allergens
from orderbot.ordering.menu import Menu
from orderbot.ordering.state import State
from orderbot.tools.registry import Call

_TOPICS = {"delivery": "delivery", "pickup": "delivery", "dine_in": "delivery"} | {
    f"topic_{topic}": topic for topic in ("hours", "delivery", "contact", "payment", "wait")
}
_MOST_DISHES = 5


def answer(menu: Menu, state: State, message: str, clause: Clause, allergies: Sequence[str]) -> list[Call]:
    """No calls means that the question is not about the restaurant. Tokens that were used get the role "asked"."""
    tokens = clause.tokens
    if clause.has("show_status") or (clause.has("topic_wait") and state.visit_orders and not state.cart.lines):
        numbers = [int(token.value) for token in tokens if token.role == "number" and 1 <= token.value < 1e9]
        return [Call("get_order", {"number": numbers[0]} if numbers else {})]
    topics = dict.fromkeys(_TOPICS[token.role] for token in tokens if token.role in _TOPICS)
    if topics and not any(token.is_whole_dish for token in tokens):
        return [Call("get_restaurant_info", {"topic": topic}) for topic in topics]
    needs = _take_needs(clause) or list(allergies)
    subjects = _take_subjects(menu, message, clause, narrow=bool(needs))
    if needs:
        return [call for need in needs for call in _check(menu, state, clause, subjects, need)]
    if clause.has("show_cart") and not subjects:
        return [Call("get_cart")]
    if subjects:
        browsing = clause.has("stock choices cheapest dearest") and not clause.has("price contents")
        return [_look_up(menu, subject, browsing) for subject in subjects]
    if clause.has("unknown") and not clause.has("show_menu stock"):
        return []
    if clause.has("price contents choices") and (dishes := _in_mind(state, clause)):
        return [Call("get_item_info", {"item_name": dish}) for dish in dishes]
    if clause.has("price") and state.cart.lines:
        return [Call("get_cart")]
    return [Call("search_menu")] if clause.has("show_menu stock choices price cheapest verb") else []


def _look_up(menu: Menu, subject: str, browsing: bool) -> Call:
    is_one_dish = len(menu.find_dishes(subject)) == 1
    if (is_one_dish and not (browsing and subject not in menu.dishes)) or not browsing:
        return Call("get_item_info", {"item_name": subject})
    return Call("search_menu", {"query": subject})


def _take_needs(clause: Clause) -> list[str]:
    """The allergens, ingredients or diets that the question is about."""
    tokens, needs = clause.tokens, []
    has_dish = any(token.is_whole_dish for token in tokens) or clause.has("it all")
    for at, token in enumerate(tokens):
        lead, following = before(tokens, at).role, after(tokens, at)
        is_food = token.role in ("menu", "unknown") and not (token.is_whole_dish and len(token.words) > 1)
        is_major = is_food and bool(allergens.majors(token.text)) and len(token.words) <= 2
        is_inside = lead in ("verb", "contents", "some", "with") or (after == "filler" and tokens[at + 1].said == "in")
        avoided = (
            following.role == "free" or lead in ("without", "no") or (clause.has("not free contents") and is_major)
        )
        if (
            token.role == "allergens"
            or ("diet" in (token.role, token.english) and not token.is_whole_dish)
            or (
                is_food
                and (
                    avoided
                    or (has_dish and is_inside and not token.is_whole_dish and not clause.has("price choices ask"))
                )
            )
            or (
                is_major
                and not token.is_whole_dish
                and ((is_inside and not clause.has("stock")) or (needs and lead in ("and", "or", "comma")))
            )
        ):
            needs.append(token.said)
        else:
            continue
        token.role = "asked"
    return needs


def _take_subjects(menu: Menu, message: str, clause: Clause, narrow: bool) -> list[str]:
    """What the question is about. A whole dish outranks the options and sections named beside it."""
    mentions = [token for token in clause.tokens if token.role == "menu"]
    dishes = [token for token in mentions if token.dishes and token.dishes.whole]
    if dishes:
        subjects = [
            min(token.dishes.whole) if token.dishes and len(token.dishes.whole) == 1 else token.text for token in dishes
        ]
        used = mentions
    else:
        used, subjects = [], []
        about_food = clause.has("stock price contents") and not narrow
        for run in _runs(clause.tokens):
            known = [token for token in run if token.role == "menu" and not token.english] or [
                t for t in run if t.role == "menu" and not t.groups
            ]
            if len(known) == len(run) or (known and not about_food and not clause.has("unknown")):
                subjects.append(known[0].text if len(known) == 1 or not known[0].sections else known[-1].text)
                used += known
            elif known and clause.has("stock") and known[-1] is run[-1] and clause.has("ask"):
                subjects.append(known[-1].text)  # "what kinds of ... do you have" lists the nearest thing
            elif about_food and any(token.role == "unknown" for token in run) and len(run[0].words) <= 4:
                subjects.append(message[run[0].start : run[-1].end])
    for token in used:
        token.role = "asked"
    return list(dict.fromkeys(subject[:200] for subject in subjects))[:_MOST_DISHES]


def _runs(tokens: Sequence[Token]) -> list[list[Token]]:
    runs: list[list[Token]] = []
    for at, token in enumerate(tokens):
        if token.role in ("menu", "unknown"):
            if before(tokens, at).role not in ("menu", "unknown"):
                runs.append([])
            runs[-1].append(token)
    return runs


def _in_mind(state: State, clause: Clause) -> list[str]:
    """What "it" means: the dish just discussed, or else the one just added, unless the price of it all is asked."""
    if len(state.discussed) == 1 or (state.discussed and clause.has("it")):
        return state.discussed[:_MOST_DISHES]
    return [] if clause.has("price") else [line.dish for line in state.cart.lines if line.id == state.last_line]


def _check(menu: Menu, state: State, clause: Clause, subjects: Sequence[str], need: str) -> list[Call]:
    wants_a_list = clause.has("stock choices show_menu") or any(
        t.said in ("what", "whats", "which", "anything", "something") for t in clause.tokens
    )
    named = [
        subject for subject in subjects if subject in menu.dishes or not wants_a_list or need.startswith("allergen")
    ]
    if not subjects and (not wants_a_list or need.startswith("allergen")) and not clause.has("i_am"):
        whole_cart = clause.has("all show_cart") or any(token.said.endswith("order") for token in clause.tokens)
        if (state.cart.lines and (whole_cart or not state.discussed)) or (whole_cart and clause.has("it")):
            return [Call("get_cart", {"check_for": need})]
        named = state.discussed[:_MOST_DISHES]
    if named:
        return [Call("get_item_info", {"item_name": name, "check_for": need}) for name in named]
    return [Call("search_menu", {"query": subjects[0] if subjects else "", "suitable_for": need})]
