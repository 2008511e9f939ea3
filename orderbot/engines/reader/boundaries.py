"""Find where the words about one dish end, and those about the next begin."""

from collections.abc import Sequence

from orderbot.engines.reader.mentions import COUNTS, applies, candidates, single_groups
from orderbot.engines.reader.tokens import Token, after, before, roles
from orderbot.engines.reader.unknown_words import describes_a_dish
from orderbot.ordering.menu import Menu

_VERBS = roles("want verb add change remove cancel keep")
LINKS = roles("and comma but or stop")
_PARTS = roles("number another other ordinal")
_STARTERS = COUNTS | roles("the some other minus")
_LEAD_IN = LINKS | roles("filler also only for with without actually no wait ordinal the cheapest dearest")


def cut_at_boundaries(menu: Menu, tokens: Sequence[Token]) -> list[list[Token]]:
    """Cut at each new request, and then between the dishes of each."""
    runs: list[list[Token]] = [[]]
    for at, token in enumerate(tokens):
        if token.said == "be" and before(tokens, at).role == "dish" and before(tokens, at - 1).role == "the":
            token.role = "change"  # "can the X be a Y"
        if _may_start_a_run(tokens, at) and _starts_a_run(token, runs[-1]):
            runs.append([runs[-1].pop()] if runs[-1][-1].role in LINKS else [])
        runs[-1].append(token)
        if token.role == "stop":
            runs.append([])
    return [part for run in runs for part in _split(menu, run) if part]


def _may_start_a_run(tokens: Sequence[Token], at: int) -> bool:
    """A verb does, and so does a second thought or a "both" that has something after it."""
    role, following = tokens[at].role, after(tokens, at, "filler comma no wait actually with without opener")
    if role in ("a", "number"):
        lead = before(tokens, at, "comma")
        return lead.role == "it" and before(tokens, tokens.index(lead)).role == "remove" and following.role != "stop"
    if role == "all":
        return following.role == "option" and before(tokens, at, "filler").role not in ("number", "of_them")
    is_second_thought = role in ("actually", "wait", "no", "sorry") and before(tokens, at, "comma").role not in (
        "actually",
        "wait",
        "no",
    )
    return (role in _VERBS or is_second_thought) and (following.role != "stop" or role in ("remove", "cancel"))


def _starts_a_run(verb: Token, run: Sequence[Token]) -> bool:
    """In "the X should be large" and "one of them I want large", the verb belongs with what came before."""
    last = before(run, len(run), "filler of_them opener")
    if verb.role in ("a", "number"):
        return True
    if verb.words[-1].text == "be" or verb.said in ("off", "out"):
        return False
    if last.role in _PARTS:
        return before(run, run.index(last)).role in ("dish", "times")
    if (
        run
        and run[-1].role in LINKS
        and any(token.role in ("remove", "multiple") for token in run)
        and before(run, len(run), "and comma but filler").role == "it"
    ):
        return True  # "remove that and add Y"
    return any(token.role in _PARTS or token.role in roles("dish option unknown back undo") for token in run)


def _split(menu: Menu, run: list[Token]) -> list[list[Token]]:
    heads = [at for at, token in enumerate(run) if token.role == "dish" or _is_part(run, at)]
    cuts = [_boundary(menu, run, first, second) for first, second in zip([-1, *heads], heads, strict=False)]
    if cuts and not _stands_alone(run, cuts[0]):
        del cuts[0]
    return [run[start:end] for start, end in zip([0, *cuts], [*cuts, len(run)], strict=True)]


def _stands_alone(run: Sequence[Token], cut: int) -> bool:
    """What precedes the first dish's own words is a phrase only if it has options or a count for an earlier one."""
    lead = {token.role for token in run[:cut]}
    is_linked = "and" in (run[cut].said, after(run, cut).said) or ("change" in lead and run[cut].role in LINKS)
    return "option" in lead or ("number" in lead and is_linked)


def _is_part(run: Sequence[Token], at: int) -> bool:
    """A count with no dish after it, as in "two X, one large and the other small"."""
    if run[at].role not in _PARTS or before(run, at).role in ("times", "another", "other", "ordinal"):
        return False
    if _is_a_holder(run, at):
        return True
    described = has_with = False
    for ahead, token in enumerate(run[at + 1 : at + 30], at + 1):
        if token.role == "a" and not described and after(run, ahead, "option filler").role == "dish":
            return False
        if token.role == "dish":
            return has_with and before(run, ahead).role in ("and", "with")
        if (token.role in _PARTS or token.role == "a") and before(run, ahead, "filler").role not in ("with", "another"):
            break
        has_with |= token.role == "with" and token.said in ("with", "w")
        described |= token.role in ("option", "plain", "with", "without", "not")
    return described or run[at].role in ("another", "other") or after(run, at).role in ("more", "less", "all")


def _is_a_break(run: Sequence[Token], at: int) -> bool:
    """A link, unless it lies inside a list of things to leave off."""
    return run[at].role in LINKS and not before(run, at).amount == after(run, at).amount == "none"


def _is_some_of(run: Sequence[Token], at: int) -> bool:
    """The count in "no Y on one X"."""
    return (
        run[at].role == "number" and before(run, at).said in ("in", "on") and after(run, at, "of_them").role == "dish"
    )


def _is_a_holder(run: Sequence[Token], at: int) -> bool:
    """The count in "Y in one, and Z in the second"."""
    start = at - (before(run, at).role == "the")
    is_onto = before(run, start).said in ("in", "on", "for") and before(run, start - 1).role == "option"
    return run[at].role in ("number", "ordinal") and is_onto and after(run, at, "of_them filler").role in LINKS


def _boundary(menu: Menu, run: Sequence[Token], first: int, second: int) -> int:
    """Where the words of the head at `second` begin. `first` is the head before it, or -1."""
    cut = second
    if run[second].role == "dish":
        starters = [at for at in range(first + 1, second) if run[at].role in _STARTERS and _leads(run, at, second)]
        cut = _start_of_count(run, starters[-1], first) if starters else _start_of_options(menu, run, first, second)
    cut -= run[cut].role == "ordinal" and before(run, cut).role == "the"
    cut += run[cut].role == "change" and run[cut].words[-1].text == "be" and cut == first + 1 > 0
    is_onto = before(run, cut).is_a("onto") and before(run, cut - 1).role in ("option", "unknown")
    opens_with_options = before(run, cut - 1, "option filler").role in LINKS
    if is_onto and (
        run[cut].role in ("the", "other")
        or _is_some_of(run, cut)
        or _is_a_holder(run, cut)
        or (run[cut].role == "a" and opens_with_options)
    ):
        cut = max([first + 1, *(at for at in range(first + 1, cut) if _is_a_break(run, at))])  # "no Y in the X"
    while cut - 1 > first and run[cut - 1].role in _LEAD_IN:
        cut -= 1
    return cut


def _leads(run: Sequence[Token], at: int, dish: int) -> bool:
    """Whether this article or number belongs to the dish ahead, and not to an option or dish behind."""
    between = run[at + 1 : dish]
    if any(token.said in ("with", "w") for token in between):
        return False
    if run[at].role == "number" and before(run, at).role == "times" and before(run, at - 1, "option").role == "dish":
        return False
    if run[at].role == "number" and after(run, at).role in LINKS and before(run, at).role == "dish":
        return False
    is_in_options = before(run, at).role in ("with", "without") or run[at].role in ("the", "some")
    return not (is_in_options and any(token.role in LINKS for token in between))


def _start_of_count(run: Sequence[Token], starter: int, first: int) -> int:
    """Reach back over "two orders of the"."""
    lead = before(run, starter, "filler of_them")
    if run[starter].said == "side of" and before(run, starter, "option").role in ("a", "number"):
        return run.index(before(run, starter, "option"))
    if (
        run[starter].role != "number"
        and lead.role in ("number", "a")
        and run.index(lead) > first
        and lead is not run[starter - 1]
    ):
        return run.index(lead)
    return starter - 1 if starter - 1 > first and run[starter - 1].role in ("minus", "another") else starter


def _start_of_options(menu: Menu, run: Sequence[Token], first: int, second: int) -> int:
    """With no article to go by, a dish takes the options that only it can take, and others back to the last link."""
    dishes, earlier = candidates(menu, run[second]), candidates(menu, run[first]) if first >= 0 else []
    taken = {group for token in run[: first + 2] for group in single_groups(menu, token)} if earlier else set()
    for at in range(first + 2, second):
        if taken & single_groups(menu, run[at]) and applies(menu, run[at], dishes) and describes_a_dish(run, at):
            return at  # a second size belongs to a second dish
    cut, is_contested = second, False
    for at in range(second - 1, first, -1):
        token = run[at]
        if token.role == "option":
            if not applies(menu, token, dishes):
                if cut != second or first < 0 or applies(menu, token, earlier):
                    return cut
            elif applies(menu, token, earlier) and not _is_leading_choice(menu, run, at, first, second):
                is_contested = True
            elif not is_contested:
                cut = at
        elif token.said in ("with", "w") or (token.role == "without" and run[second].amount == "none"):
            return cut
        elif token.role in LINKS or token.role in ("for", "also"):
            if is_contested and cut != second and run[cut].role != "option":
                return cut
            cut = at
            if is_contested or (first >= 0 and at == second - 1):
                return cut
        elif token.role == "with" and cut == at + 1:
            cut = at  # the "extra" of an option that was just taken
    return cut if is_contested or (first >= 0 and cut != second) else first + 1


def _is_leading_choice(menu: Menu, run: Sequence[Token], at: int, first: int, second: int) -> bool:
    """In "large X small Y", a choice such as a size leads its dish. In "X large Y small", it follows."""
    is_postfix = after(run, second).role == "option" and before(run, first).role != "option"
    return bool(single_groups(menu, run[at])) and at == second - 1 and before(run, at).role != "with" and not is_postfix
