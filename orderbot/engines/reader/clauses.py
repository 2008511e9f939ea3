"""Stage 4: cut the tokens into clauses, and tell orders from questions and from talk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from orderbot.engines.reader.tokens import Token, role_at

Kind = Literal["order", "question", "talk"]

_ASKS = ("ask", "stock", "price", "contents", "topic_wait", "show_status", "topic_contact")
_ASKS_ALONE = ("topic_hours", "topic_delivery", "topic_payment", "show_menu", "show_cart", "allergens")
_REQUESTS = ("want", "verb", "add", "change", "remove", "cancel")
_LINKS = ("comma", "and", "but", "stop", "hello", "yes", "no", "wait", "thanks", "also", "actually")
_OF_ORDERING = ("number", "with", "without", "another", "extra")


@dataclass
class Clause:
    kind: Kind
    tokens: list[Token]

    def has(self, *roles: str) -> bool:
        return any(token.role in roles for token in self.tokens)

    def text(self, message: str) -> str:
        content = [token for token in self.tokens if token.role not in ("comma", "stop", "and", "but")]
        return message[content[0].start : content[-1].end] if content else ""


def cut_clauses(tokens: Sequence[Token]) -> list[Clause]:
    return [_settled(clause) for sentence in _sentences(tokens) for clause in _cut(sentence)]


def _sentences(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    start = 0
    for at, token in enumerate(tokens, 1):
        if token.role == "stop" or at == len(tokens):
            yield list(tokens[start:at])
            start = at


def _cut(sentence: list[Token]) -> list[Clause]:
    clauses = [Clause("order", [])]
    for at, token in enumerate(sentence):
        current = clauses[-1]
        kind = _begins(sentence, at, current)
        if kind and (kind != current.kind or role_at(sentence, at - 1) in ("and", "comma")):
            # With no link before a question word, what came before belongs to the question: "X price?"
            lead = role_at(sentence, at - 1) not in _LINKS and not current.has(*_REQUESTS, "number", "a")
            if kind != "order" and lead and token.role != "because":
                current.kind = kind
            else:
                clauses.append(Clause(kind, []))
        clauses[-1].tokens.append(token)
    return [clause for clause in clauses if clause.tokens]


def _begins(sentence: Sequence[Token], at: int, current: Clause) -> Kind | None:
    """The kind of clause that starts at this token, if one does."""
    token = sentence[at]
    before = next(
        (
            t.role
            for t in reversed(sentence[max(at - 3, 0) : at])
            if t.said not in ("so", "please", "oh", "well", "now")
        ),
        "stop",
    )
    if token.role in _ASKS or (token.role == "opener" and before in _LINKS and _opens_question(sentence, at)):
        return "question"
    if token.role in ("because", "if"):
        return "talk" if current.kind == "order" else None
    if current.kind == "order":
        return "talk" if token.role == "talk" and _starts_talk(sentence, at, current) else None
    if current.tokens and current.tokens[0].role == "if":
        return None  # what hangs on a condition is not ordered
    if token.role == "want":
        has_subject = token.words[0].text in ("i", "id", "ill", "we", "give", "gimme")
        wondered = any(each.said in ("wondering", "wonder") for each in current.tokens[-2:])
        return (
            "order"
            if before in _LINKS or wondered or (has_subject and before not in ("if", "ask", "opener", "it", "menu"))
            else None
        )
    if before in ("and", "comma", "but") and (token.role in _REQUESTS or token.role in ("only", "also")):
        return None if token.said in ("have", "having") else "order"
    is_counted = token.role in ("number", "a") and role_at(sentence, at + 1) == "menu"
    return "order" if is_counted and before == "comma" and current.kind == "talk" else None


def _opens_question(sentence: Sequence[Token], at: int) -> bool:
    after = role_at(sentence, at + 1)
    if after in ("not", "yes", "stop") or (
        sentence[at].said in ("will", "would", "should") and after in ("verb", "talk")
    ):
        return False
    follows_food = any(token.role == "menu" for token in sentence[:at])
    return not follows_food or after in ("it", "the") or ("?" in sentence[-1].text and after != "menu")


def _starts_talk(sentence: Sequence[Token], at: int, current: Clause) -> bool:
    """Inside a request, a word of talk starts an aside only after a break: "X please, I had it before"."""
    since_break = []
    for token in reversed(current.tokens):
        if token.role in ("comma", "but", "and") and current.has("menu"):
            break
        since_break.append(token.role)
    return not set(since_break) & {*_REQUESTS, "not", "number"} and role_at(sentence, at + 1) not in ("verb", "for")


def _settled(clause: Clause) -> Clause:
    """An order needs a request, or else to be made of little but the menu's words."""
    if clause.kind != "order":
        return clause
    roles = [token.role for token in clause.tokens]
    first_food = roles.index("menu") if "menu" in roles else len(roles)
    strangers = sum(len(token.words) for token in clause.tokens[: max(first_food - 1, 0)] if token.role == "unknown")
    if (clause.has(*_ASKS_ALONE, "diet", "choices") and not clause.has("menu")) or (
        "?" in clause.tokens[-1].text and not clause.has(*_REQUESTS, *_OF_ORDERING, "a", "and") and clause.has("menu")
    ):
        clause.kind = "question"
    elif clause.has("want", "add"):
        pass
    elif (
        "menu" in roles and strangers >= (3 if clause.has(*_REQUESTS, "number") else 1) and not clause.has("no", "not")
    ) or (not clause.has(*_REQUESTS, *_OF_ORDERING) and _comments_on_a_dish(clause.tokens)):
        clause.kind = "talk"
    return clause


def _comments_on_a_dish(tokens: Sequence[Token]) -> bool:
    """ "X is great", but not "X is fine" or "the X is large"."""
    for at, token in enumerate(tokens):
        if token.dishes and role_at(tokens, at + 1) == "opener" and tokens[at + 1].said in ("is", "are", "has"):
            return not any(t.options or t.said in ("fine", "ok", "okay") for t in tokens[at + 2 :])
    return False
