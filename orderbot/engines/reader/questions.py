"""Stage 5, for a question: choose the calls that answer it."""

from collections.abc import Sequence

from orderbot.engines.reader.clauses import Clause
from orderbot.engines.reader.tokens import Token, after, before
from orderbot.ordering import allergens
from orderbot.ordering.menu import Menu
from orderbot.ordering.state import State
from orderbot.tools.calls import Call

_TOPICS = {"delivery": "delivery", "pickup": "delivery", "dine_in": "delivery"} | {
    f"topic_{topic}": topic for topic in ("hours", "delivery", "contact", "payment", "wait")
}
_MOST_DISHES = 5


def answer(menu: Menu, state: State, message: str, clause: Clause) -> list[Call]:
    """No calls means that the question is not about the restaurant. Tokens that were used get the role "asked"."""
    tokens = clause.tokens
    if clause.has("show_status") or (clause.has("topic_wait") and state.visit_orders and not state.cart.lines):
        numbers = [int(token.value) for token in tokens if token.role == "number" and 1 <= token.value < 1e9]
        return [Call("get_order", {"number": numbers[0]} if numbers else {})]
    topics = dict.fromkeys(_TOPICS[token.role] for token in tokens if token.role in _TOPICS)
    if topics and not any(token.is_whole_dish for token in tokens):
        return [Call("get_restaurant_info", {"topic": topic}) for topic in topics]
    needs = _take_needs(clause) or (state.allergies if clause.has("can_have free") or state.noted_allergy else [])
    subjects = _take_subjects(menu, message, clause, has_needs=bool(needs))
    if needs:
        return _check(menu, state, clause, subjects, ", ".join(needs[:_MOST_DISHES])[:200])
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
    return [Call("search_menu")] if clause.has("can_have show_menu stock choices price cheapest verb") else []


def _look_up(menu: Menu, subject: str, browsing: bool) -> Call:
    if browsing and subject not in menu.dishes:
        return Call("search_menu", {"query": subject})
    return Call("get_item_info", {"item_name": subject})


def _take_needs(clause: Clause) -> list[str]:
    """The allergens, ingredients or diets that the question is about."""
    needs: list[str] = []
    for at, token in enumerate(clause.tokens):
        is_diet = "diet" in (token.role, token.english) and not token.is_whole_dish
        if token.role == "allergens" or is_diet or _is_checked_for(clause, at, in_a_list=bool(needs)):
            needs.append(token.said)
            token.role = "asked"
    return needs[:_MOST_DISHES]


def _is_checked_for(clause: Clause, at: int, in_a_list: bool) -> bool:
    tokens, token = clause.tokens, clause.tokens[at]
    if token.role not in ("menu", "unknown") or (token.is_whole_dish and token.words[1:]) or len(token.text) > 80:
        return False
    lead, following = before(tokens, at).role, after(tokens, at)
    is_major = bool(allergens.majors(token.text)) and len(token.words) <= 2 and not (lead == "the" and token.dishes)
    if (
        following.said in ("free", "friendly")
        or lead in ("without", "no")
        or (is_major and clause.has("not free contents"))
    ):
        return True
    if token.is_whole_dish:
        return False
    is_inside = lead in ("verb", "contents", "some", "with") or following.said == "in"
    has_dish = clause.has("it all") or any(other.dishes and other is not token for other in tokens)
    if is_inside and has_dish and not clause.has("price choices ask"):
        return True
    return is_major and ((is_inside and not clause.has("stock")) or (in_a_list and lead in ("and", "or", "comma")))


def _take_subjects(menu: Menu, message: str, clause: Clause, has_needs: bool) -> list[str]:
    """What the question is about. A whole dish outranks the options and sections named beside it."""
    subjects: list[str] = []
    for at, token in enumerate(clause.tokens):
        is_listed = bool(subjects) and before(clause.tokens, at, "the a").role in ("and", "or")
        is_clear = token.dishes and (token.words[1:] or is_listed) and len(token.dishes.part) == 1 and not token.options
        if token.role == "menu" and token.dishes and (token.is_whole_dish or is_clear):
            names = token.dishes.whole or token.dishes.part
            subjects.append(min(names) if len(names) == 1 else token.text)
            token.role = "asked"
    for run in [] if subjects else _runs(clause.tokens):
        known = [token for token in run if token.role == "menu"]
        if known == run or (known and known[-1] is run[-1] and clause.has("stock") and clause.has("ask")):
            named = [token for token in known if not token.english] or known
            found = menu.find_dishes(named[0].text) if has_needs else []
            subjects.append(found[0].name if len(found) == 1 else named[0].text)
            for token in known:
                token.role = "asked"
        elif clause.has("stock price contents") and not has_needs and len(run[0].words) <= 4:
            subjects.append(message[run[0].start : run[-1].end])  # the reply will say that we lack it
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
    wants_a_list = clause.has("stock choices show_menu can_have") or any(
        t.said in ("anything", "something", "which") or t.role == "ask" for t in clause.tokens
    )
    is_about_self = any(token.said in ("im", "i am") for token in clause.tokens)
    named = [
        subject for subject in subjects if subject in menu.dishes or not wants_a_list or need.startswith("allergen")
    ]
    if not subjects and (not wants_a_list or need.startswith("allergen")) and not is_about_self:
        whole_cart = clause.has("all show_cart") or any(token.said.endswith("order") for token in clause.tokens)
        if (state.cart.lines and (whole_cart or not state.discussed)) or (whole_cart and clause.has("it i_am")):
            return [Call("get_cart", {"check_for": need})]
        named = state.discussed[:_MOST_DISHES]
    if named:
        return [Call("get_item_info", {"item_name": name, "check_for": need}) for name in named]
    return [Call("search_menu", {"query": subjects[0] if subjects else "", "suitable_for": need})]
