"""Stage 4: cut the tokens into clauses, and tell orders from questions and from talk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from orderbot.engines.reader.tokens import Token, after, before, roles
from orderbot.engines.reader.vocabulary import CLASSES

Kind = Literal["order", "question", "talk"]

_ASKS = roles("ask stock price contents topic_wait show_status topic_contact can_have")
_ASKS_ALONE = "topic_hours topic_delivery topic_payment show_menu show_cart allergens diet choices"
_REQUESTS = "want verb add change remove cancel keep"
_LINKS = roles("comma and but stop hello yes no wait thanks also actually sorry")
_OF_ORDERING = "number with without another extra"


@dataclass
class Clause:
    kind: Kind
    tokens: list[Token]

    def has(self, names: str) -> bool:
        wanted = roles(names)
        return any(token.role in wanted for token in self.tokens)

    @property
    def names_a_dish(self) -> bool:
        return any(token.dishes and (token.is_whole_dish or not token.options) for token in self.tokens)

    def text(self, message: str) -> str:
        content = [token for token in self.tokens if token.role not in roles("comma stop and but")]
        return message[content[0].start : content[-1].end] if content else ""


def cut_clauses(tokens: Sequence[Token]) -> list[Clause]:
    for at, token in enumerate(tokens):
        if token.said in ("which is", "which are", "which has") and before(tokens, at, "and hello yes").role == "stop":
            token.role = "ask"
        elif token.role == "agree":  # "it is" is a yes where the sentence ends there
            ends = after(tokens, at).role in ("stop", "comma", "thanks") or after(tokens, at).said == "now"
            token.role = "yes" if ends and before(tokens, at).role != "ask" else "filler"
        elif (
            token.is_a("pause")
            and after(tokens, at).role in ("stop", "comma")
            and any(later.role == "yes" for later in tokens[at : at + 6])
        ):
            token.role = "filler"
        elif token.said == "how about" and after(tokens, at).role in ("the", "menu") and "?" in tokens[-1].text:
            token.role = "ask"
        elif token.role == "unknown" and _tells_a_story(tokens, at):
            token.role = "talk"
    return [_settled(part) for each in _sentences(tokens) for clause in _cut(each) for part in _put_off(clause)]


def _put_off(clause: Clause) -> list[Clause]:
    """What is for another day is a clause of its own, between the nearest breaks."""
    tokens = clause.tokens
    at = next((at for at, token in enumerate(tokens) if token.role == "someday"), None)
    if at is None or clause.kind != "order":
        return [clause]
    breaks = [
        n
        for n, token in enumerate(tokens)
        if token.role in ("comma", "but") or (token.role == "and" and after(tokens, n).role in ("want", "wait"))
    ]
    start, end = max((n for n in breaks if n < at), default=0), min((n for n in breaks if n > at), default=len(tokens))
    return [Clause("order", part) for part in (tokens[:start], tokens[start:end], tokens[end:]) if part]


def _tells_a_story(tokens: Sequence[Token], at: int) -> bool:
    """An unknown word after "I" is a verb. It asks for nothing unless an option, or in the present a count, follows."""
    word, following = tokens[at].words[0].text, after(tokens, at, "for")
    lead = next((token for token in reversed(tokens[max(at - 3, 0) : at]) if not token.is_a("adverb")), None)
    if following.said == "about":
        return True
    if not (lead and lead.is_a("subject")) or (lead.role == "i_am" and not word.endswith("ing")):
        return False
    goes_on = following.is_whole_option and any(token.is_whole_dish for token in tokens[:at])
    return word.endswith("ed") or not (goes_on or following.role in ("a", "number"))


def _sentences(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    start = 0
    for at, token in enumerate(tokens, 1):
        if token.role == "stop" or at == len(tokens):
            yield list(tokens[start:at])
            start = at


def _cut(sentence: list[Token]) -> list[Clause]:
    clauses = [Clause("order", [])]
    for at, token in enumerate(sentence):
        current, link = clauses[-1], before(sentence, at).role
        kind = _begins(sentence, at, current)
        if kind and (kind != current.kind or link in ("and", "comma")):
            # With no link before a question word, what came before belongs to the question: "X price?"
            belongs = link not in _LINKS and not current.has(f"{_REQUESTS} number a") and token.role != "because"
            is_an_aside = kind == "talk" and current.has("with without") and not current.has("the")
            if kind != "order" and belongs and not (is_an_aside and _has_own_subject(sentence, at)):
                current.kind = kind
            else:
                clauses.append(Clause(kind, []))
        clauses[-1].tokens.append(token)
    return [clause for clause in clauses if clause.tokens]


def _has_own_subject(sentence: Sequence[Token], at: int) -> bool:
    return any(token.is_a("subject") for token in sentence[max(at - 2, 0) : at])


def _begins(sentence: Sequence[Token], at: int, current: Clause) -> Kind | None:
    """The kind of clause that starts at this token, if one does."""
    token = sentence[at]
    lead = (
        each
        for each in reversed(sentence[max(at - 3, 0) : at])
        if not each.is_a("aside") or (token.role == "opener" and each.said.startswith("to"))
    )
    link = next((each.role for each in lead), "stop")
    if token.role == "contents" and _goes_on_describing(sentence, at, current):
        token.role = "with"
    if token.role in _ASKS or (token.role == "opener" and link in _LINKS and _opens_question(sentence, at)):
        return "question"
    if token.role in ("because", "if"):
        return "talk" if current.kind == "order" else None
    if current.kind == "order":
        return "talk" if token.role == "talk" and _starts_talk(sentence, at, current) else None
    if current.has("if") and not any(each.said.startswith("wonder") for each in current.tokens):
        return None  # what hangs on a condition is not ordered
    if current.kind == "talk" and token.role == "verb" and before(sentence, at).said == "to":
        return "order" if after(sentence, at, "filler").role in ("a", "number") and not current.has("menu") else None
    if token.role == "want":
        has_subject = token.words[0].text in CLASSES["speaker"] and link not in roles("ask opener it menu")
        return (
            "order" if link in _LINKS or has_subject or before(sentence, at, "if").said.startswith("wonder") else None
        )
    if link in ("and", "comma", "but") and token.role in roles(f"{_REQUESTS} only also without"):
        return (
            None
            if token.said in ("have", "having") or (token.role == "without" and current.kind == "question")
            else "order"
        )
    if (
        current.kind == "talk"
        and "so" in (before(sentence, at).said, before(sentence, at - 1).said if token.role == "not" else "")
        and token.role in roles(f"{_REQUESTS} number a only not")
    ):
        return "order"
    is_counted = token.role in ("number", "a") and after(sentence, at).role == "menu"
    is_counted |= token.role == "number" and after(sentence, at, "filler").role == "stop"
    resumes = link == "and" and not current.names_a_dish and any(each.is_whole_dish for each in sentence[:at])
    return "order" if is_counted and (link == "comma" or resumes) and current.kind == "talk" else None


def _goes_on_describing(sentence: Sequence[Token], at: int, current: Clause) -> bool:
    """ "I want an X and it should come with Y" asks nothing."""
    is_asked = sentence[at].said.startswith("what") or "?" in sentence[-1].text
    return current.kind == "order" and current.has("menu") and current.has(_REQUESTS) and not is_asked


def _opens_question(sentence: Sequence[Token], at: int) -> bool:
    opener, following = sentence[at], after(sentence, at).role
    if following in ("not", "no", "yes", "stop") or (
        opener.said in ("will", "would") and following in ("verb", "talk")
    ):
        return False
    follows_food = any(token.role == "menu" for token in sentence[:at])
    return not follows_food or following in ("it", "the") or ("?" in sentence[-1].text and following != "menu")


def _starts_talk(sentence: Sequence[Token], at: int, current: Clause) -> bool:
    """Inside a request, a word of talk starts an aside only after a break: "X please, I had it before"."""
    if sentence[at].said == "like" and after(sentence, at).role in ("a", "number") and before(sentence, at).said == "i":
        sentence[at].role = "want"  # for "I'd like"
        return False
    has_food = current.has("menu")
    for token in reversed(current.tokens):
        if token.role in ("comma", "but", "and") and has_food:
            break
        if token.role in roles(f"{_REQUESTS} not number"):
            return False
    return not (sentence[at].is_a("leaning") and after(sentence, at).role in ("verb", "for", "want"))


def _settled(clause: Clause) -> Clause:
    """An order needs a request, or else to be made of little but the menu's words."""
    tokens = clause.tokens
    if clause.kind == "talk" and _is_a_preference(clause):
        clause.kind = "order"
    elif clause.kind != "order":
        pass
    elif clause.has("someday"):
        clause.kind = "talk"
    elif clause.has(_ASKS_ALONE) and not clause.has("menu"):
        is_a_request = clause.has("diet") and clause.has("change")
        clause.kind = "order" if is_a_request else "question"
    elif "?" in tokens[-1].text and clause.has("menu") and not clause.has(f"{_REQUESTS} {_OF_ORDERING} a it no"):
        clause.kind = "question"
    elif (
        any(t.said in ("anything", "something") for t in tokens)
        and clause.has("without no free")
        and not clause.names_a_dish
    ):
        clause.kind = "question" if clause.has("unknown menu") else "order"
    elif clause.has("menu") and not clause.has("want add no not") and _is_a_remark(clause):
        clause.kind = "talk"
    return clause


def _is_a_preference(clause: Clause) -> bool:
    """ "I like Y", of an option, asks for it."""
    words = [token.said for token in clause.tokens if token.role in roles("talk because if unknown")]
    return words in (["like"], ["love"]) and clause.has("menu") and not clause.names_a_dish


def _is_a_remark(clause: Clause) -> bool:
    """Unknown words lead up to the dish, or it is said to be something: "X is great", but not "X is fine"."""
    tokens = clause.tokens
    first_food = next(at for at, token in enumerate(tokens) if token.role == "menu")
    start = max((at for at in range(first_food) if tokens[at].role in ("and", "comma")), default=0)
    strangers = sum(len(token.words) for token in tokens[start : max(first_food - 1, 0)] if token.role == "unknown")
    if strangers >= (3 if clause.has(f"{_REQUESTS} number") else 2 if clause.has("a") else 1):
        return True
    owner = before(tokens, first_food).said
    is_owned = owner == "your" or (owner in ("my", "our") and after(tokens, first_food).role == "unknown")
    if is_owned and not clause.has(f"{_REQUESTS} number a"):
        return True
    for at, token in enumerate(tokens):
        if (
            token.dishes
            and after(tokens, at).said in ("is", "are", "has")
            and not clause.has(f"{_REQUESTS} with without")
        ):
            return not any(later.options or later.said in ("fine", "ok", "okay") for later in tokens[at + 2 :])
    return False
