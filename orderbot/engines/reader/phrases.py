"""Stage 6: group an order's tokens into phrases, each about one dish at most."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from orderbot.engines.reader.mentions import COUNTS, applies, candidates
from orderbot.engines.reader.tokens import Token, joined, role_at
from orderbot.ordering.menu import Menu

_VERBS = ("want", "verb", "add", "change", "remove", "cancel")
_LINKS = ("and", "comma", "but", "or", "stop")
_STARTERS = (*COUNTS, "the", "some", "other", "minus")


@dataclass
class Phrase:
    tokens: list[Token]
    head: Token | None = None  # a dish, or an unknown thing asked for like one
    wishes: list[Token] = field(default_factory=list)  # options, and unknown things asked for like them
    strays: list[Token] = field(default_factory=list)  # what has no place
    quantity: float | None = None
    roles: set[str] = field(default_factory=set)

    def has(self, *roles: str) -> bool:
        return not self.roles.isdisjoint(roles)


def cut_phrases(menu: Menu, message: str, tokens: list[Token]) -> list[Phrase]:
    tokens = _find_strange_dishes(message, tokens)
    _drop_pronouns(tokens)
    runs: list[list[Token]] = [[]]
    for token in tokens:
        has_content = any(each.role in ("dish", "option", "number", "another", "unknown") for each in runs[-1])
        if token.role in _VERBS and has_content and not _continues(token, runs[-1]):
            links = [runs[-1].pop()] if runs[-1][-1].role in _LINKS else []
            runs.append(links)
        runs[-1].append(token)
        if token.role == "stop":
            runs.append([])
    return [_phrase(message, part) for run in runs for part in _split(menu, run) if part]


def _continues(verb: Token, run: Sequence[Token]) -> bool:
    """In "the X should be large" and "take the X off", the verb belongs with what came before."""
    return verb.said.endswith(" be") or verb.said in ("off", "out") or run[-1].role == "number"


def _find_strange_dishes(message: str, tokens: list[Token]) -> list[Token]:
    """Unknown words are a dish that we lack if they are counted or asked for, and describe no dish of ours."""
    found: list[Token] = []
    for at, token in enumerate(tokens):
        if (
            token.role == "unknown"
            and token.amount == "regular"
            and not _before_dish(tokens, at)
            and len(token.words) <= 5
        ):
            start = len(found)
            while role_at(found, start - 1) == "option":
                start -= 1
            lead = [t for t in found[max(start - 4, 0) : start] if t.role not in ("filler", "also", "plain")]
            before, earlier = role_at(lead, len(lead) - 1), role_at(lead, len(lead) - 2)
            counted = before in (*COUNTS, "some", "the") and earlier in (
                "stop",
                "and",
                "comma",
                "hello",
                "only",
                "yes",
                "want",
                "verb",
                "add",
                "change",
                "for",
            )
            counted &= not (before == "the" and earlier in ("stop", "for", "comma")) and not (
                earlier == "for" and not any(t.role == "change" for t in found)
            )
            is_next = before == "and" and earlier == "dish"
            if (counted or is_next or (before in ("want", "verb") and start == len(found))) and role_at(
                tokens, at + 1
            ) not in ("opener", "talk", "it", "the", "a"):
                token = joined(message, found[start] if start < len(found) else token, token, "dish")
                token.words = ()
                del found[start:]
        found.append(token)
    return found


def _before_dish(tokens: Sequence[Token], at: int) -> bool:
    ahead = (
        t
        for t in tokens[at + 1 : at + 6]
        if t.role not in ("option", "unknown", "plain") and not t.said.endswith(" of") and t.said != "of"
    )
    return next((token.role for token in ahead), "") == "dish"


def _drop_pronouns(tokens: Sequence[Token]) -> None:
    """In "the large one", "one" is no quantity. "And a large one" is another."""
    for at, token in enumerate(tokens):
        before = role_at(tokens, at - 1)
        if (
            token.said == "one"
            and token.role == "number"
            and before in ("option", "plain", "ordinal", "dish", "the", "cheapest", "dearest")
        ):
            lead = [t for t in tokens[max(at - 5, 0) : at] if t.role not in ("option", "plain", "filler", "with")]
            ends = role_at(tokens, at + 1) in (*_LINKS, "filler", "thanks", "instead", "also")
            if before == "dish" and not (ends or role_at(lead, len(lead) - 2) == "the"):
                continue
            if ends or role_at(lead, len(lead) - 1) in ("a", "the", "ordinal", "dish"):
                token.role = "filler"
                if [t.role for t in lead[-2:]] in (["and", "a"], ["add", "a"], ["also", "a"]):
                    lead[-1].role = "another"


def _split(menu: Menu, run: list[Token]) -> list[list[Token]]:
    heads = [at for at, token in enumerate(run) if token.role == "dish" or _is_part(run, at)]
    cuts = [_boundary(menu, run, first, second) for first, second in zip(heads, heads[1:], strict=False)]
    return [run[start:end] for start, end in zip([0, *cuts], [*cuts, len(run)], strict=True)]


def _is_part(run: Sequence[Token], at: int) -> bool:
    """A count with no dish after it, as in "two X, one large and the other small"."""
    if run[at].role not in ("number", "another", "other") or role_at(run, at - 1) in (
        "times",
        "another",
        "other",
        "with",
    ):
        return False
    described = False
    for ahead, token in enumerate(run[at + 1 :], at + 1):
        if token.role == "dish":
            return described and (
                role_at(run, ahead - 1) in ("and", "with") and any(t.role == "with" for t in run[at:ahead])
            )
        if token.role in ("number", "another", "other", "a") and role_at(run, ahead - 1) != "with":
            break
        described |= token.role in ("option", "plain") or token.amount != "regular"
    return described or run[at].role == "another" or role_at(run, at + 1) in ("more", "less")


def _boundary(menu: Menu, run: Sequence[Token], first: int, second: int) -> int:
    """Where the second dish's words begin."""
    gap = range(first + 1, second)
    cut = second
    if run[second].role == "dish":
        dishes = candidates(menu, run[second])
        starters = [at for at in gap if run[at].role in _STARTERS and _leads(run, at, second)]
        links = [
            at
            for at in gap
            if run[at].role in (*_LINKS, "for", "without")
            and (run[at].role != "without" or run[second].amount == "none")
        ]
        earlier = candidates(menu, run[first])
        if starters:
            cut = starters[-1]
            while (
                run[cut - 1].role in (*_STARTERS, "times", "of_them")
                and cut - 1 > first
                and run[cut - 1].role != "number"
            ) or (run[cut].role != "number" and _counts(run, cut, first)):
                cut -= 1
        elif links:
            cut = links[-1]
            for at in reversed(links):  # options that only the second dish takes are its own
                if any(
                    t.role == "option" and applies(menu, t, dishes) and not applies(menu, t, earlier)
                    for t in run[at:cut]
                ):
                    cut = at
    while cut - 1 > first and run[cut - 1].role in (
        *_LINKS,
        "filler",
        "also",
        "only",
        "for",
        "with",
        "without",
        "actually",
        "no",
        "wait",
        "ordinal",
    ):
        cut -= 1
    return cut


def _counts(run: Sequence[Token], at: int, first: int) -> bool:
    """Whether a number stands just before, as in "two orders of the X"."""
    lead = [token.role for token in run[first + 1 : at] if token.role not in ("filler", "of_them")]
    return (
        lead[-1:] == ["number"]
        and role_at(run, at - len(lead) - 1) != "times"
        and run[at - 1].role in ("filler", "number", "of_them")
    )


def _leads(run: Sequence[Token], at: int, dish: int) -> bool:
    """Whether this article or number belongs to the dish ahead, and not to an option or dish behind."""
    between = [token for token in run[at + 1 : dish] if token.role != "with" or token.said in ("with", "w")]
    roles = {token.role for token in between}
    if "with" in roles or (
        run[at].role == "number" and (role_at(run, at - 1) == "times" or role_at(run, at + 1) in _LINKS)
    ):
        return False
    is_in_options = role_at(run, at - 1) in ("with", "without") or run[at].role in ("the", "some")
    return not (is_in_options and roles & set(_LINKS))


def _phrase(message: str, tokens: list[Token]) -> Phrase:
    phrase = Phrase(tokens, roles={token.role for token in tokens})
    for at, token in enumerate(tokens):
        before, after = role_at(tokens, at - 1), role_at(tokens, at + 1)
        if token.role == "dish":
            phrase.head = token
        elif token.role == "option":
            phrase.wishes.append(token)
        elif token.role == "number":
            is_a_time = (
                before == "for"
                and tokens[at - 1].said in ("at", "for")
                and "change" not in phrase.roles
                and after != "dish"
            )
            if phrase.quantity is not None or is_a_time:
                phrase.strays.append(token)
            else:
                phrase.quantity = -token.value if before == "minus" else token.value
        elif token.role == "aside" and before in ("option", "unknown"):
            phrase.wishes.append(joined(message, tokens[at - 1], token))
        elif token.role in ("measure", "diet", "free"):
            (phrase.strays if token.role == "measure" else phrase.wishes).append(joined(message, token, token))
        elif token.role == "unknown":
            _place_unknown(message, phrase, at)
    return phrase


def _place_unknown(message: str, phrase: Phrase, at: int) -> None:
    tokens, token = phrase.tokens, phrase.tokens[at]
    lead = [t.role for t in tokens[max(at - 4, 0) : at] if t.role not in ("filler", "a", "some", "the")]
    in_a_list = lead[-1:] in (["and"], ["comma"]) and lead[-2:-1] in (["option"], ["unknown"]) and bool(phrase.wishes)
    if role_at(tokens, at + 1) == "option":
        phrase.wishes.append(joined(message, token, tokens[at + 1]))
        tokens[at + 1].marks.add("qualified")
    elif role_at(tokens, at - 1) == "option":
        phrase.wishes.append(joined(message, tokens[at - 1], token))
    elif (
        token.amount != "regular"
        or lead[-1:] in (["with"], ["dish"], ["add"])
        or lead[-2:] == ["change", "it"]
        or in_a_list
        or _before_dish(tokens, at)
    ):
        phrase.wishes.append(token)
    else:
        phrase.strays.append(token)
