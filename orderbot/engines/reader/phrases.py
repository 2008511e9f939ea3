"""Stage 8: group an order's tokens into phrases, each about one dish at most."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from orderbot.engines.reader.boundaries import cut_at_boundaries
from orderbot.engines.reader.pronouns import settle_pronouns
from orderbot.engines.reader.tokens import Token, after, before, joined, roles
from orderbot.engines.reader.unknown_words import describes_a_dish
from orderbot.engines.reader.vocabulary import MULTIPLES
from orderbot.ordering.menu import Menu


@dataclass
class Phrase:
    tokens: list[Token]
    head: Token | None = None  # a dish, or an unknown thing asked for like one
    wishes: list[Token] = field(default_factory=list)  # options, and unknown things asked for like them
    strays: list[Token] = field(default_factory=list)  # what has no place
    quantity: float | None = None

    def has(self, names: str) -> bool:
        wanted = roles(names)
        return any(token.role in wanted for token in self.tokens)

    @property
    def is_clouded(self) -> bool:
        """Unknown words leave it open what the phrase is about. Not so a count that stands apart: "oh dear, just 2"."""
        is_apart = any(map(self.has_run, ("only number", "yes number", "comma number stop", "comma number comma")))
        return bool(self.strays) and not (is_apart and self.has("only yes"))

    @property
    def former_counts(self) -> set[float]:
        """6 for "not six"."""
        return {token.value for token in self.tokens if token.role == "former"}

    def puts_onto(self, role: str) -> bool:
        """Whether a word such as "on" leads a word of this role."""
        return any(one.is_a("onto") and other.role == role for one, other in pairwise(self.tokens))

    def has_run(self, names: str) -> bool:
        """Whether these roles follow each other, fillers aside."""
        said = " ".join(token.role for token in self.tokens if token.role not in ("filler", "of_them"))
        return f" {names} " in f" {said} "

    def opens_with(self, names: str) -> bool:
        """Whether such a word comes before the phrase's food."""
        food = [token.start for token in (self.head, *self.wishes) if token]
        return any(token.role in roles(names) and (not food or token.start < min(food)) for token in self.tokens)

    @property
    def link(self) -> str:
        return self.tokens[0].role if self.tokens else ""

    @property
    def factor(self) -> float:
        """2 for "double the X" or "double it", and 0 if there is no such word."""
        pairs = (pair for pair in pairwise(self.tokens) if pair[0].role == "multiple")
        said = next((word.said for word, following in pairs if following.role in roles("the it all filler")), "")
        return next((factor for factor, word in MULTIPLES.items() if word == said), 0)

    @property
    def place(self) -> int:
        """1 for "the first", -1 for "the last", and 0 if there is no such word."""
        return next((int(token.value) for token in self.tokens if token.role == "ordinal"), 0)


def cut_phrases(menu: Menu, message: str, tokens: list[Token]) -> list[Phrase]:
    settle_pronouns(menu, tokens)
    return [_phrase(message, part) for part in cut_at_boundaries(menu, tokens)]


def _phrase(message: str, tokens: list[Token]) -> Phrase:
    phrase = Phrase(tokens)
    for at, token in enumerate(tokens):
        lead, following = before(tokens, at), after(tokens, at, "filler")
        if token.role == "dish":
            phrase.head = token
        elif token.role == "option":
            phrase.wishes.append(token)
        elif token.role == "number" and lead.said == "from":
            token.role = "former"
        elif token.role == "number":
            dish_follows = any(later.role == "dish" for later in tokens[at:])
            is_a_time = lead.is_a("before_a_time") and not (phrase.has("change") or dish_follows)
            is_a_time &= before(tokens, at - 1).role != "option" or token.value > 2  # "Y in one" is no time
            is_corrected = before(tokens, at, "filler comma").role in ("actually", "no", "sorry", "wait")
            if (phrase.quantity is not None and not is_corrected) or is_a_time:
                phrase.strays.append(token)
            else:
                phrase.quantity = -token.value if lead.role == "minus" else token.value
        elif token.role == "measure":
            if following.role == "option" and token.value:
                phrase.wishes.append(joined(message, token, following))
            else:
                phrase.strays.append(token)
        elif token.said == "on the side" and lead.role in ("option", "unknown"):
            phrase.wishes.append(joined(message, lead, token))
        elif token.role in ("diet", "free", "request") or _is_a_loose_amount(tokens, at):
            phrase.wishes.append(joined(message, token, token))
        elif token.role == "unknown" and following.said != "on the side":
            _place_unknown(message, phrase, at)
    return phrase


def _is_a_loose_amount(tokens: Sequence[Token], at: int) -> bool:
    """ "A double X" or "a light X", where the menu has no such option."""
    is_an_amount = tokens[at].role == "multiple" or tokens[at].said in ("light", "lite")
    return is_an_amount and tokens[at].role != "with" and before(tokens, at, "option").role in ("a", "number")


def _place_unknown(message: str, phrase: Phrase, at: int) -> None:
    """Where an option could stand, unknown words are a request to the kitchen."""
    tokens, token = phrase.tokens, phrase.tokens[at]
    lead = [each.role for each in tokens[max(at - 4, 0) : at] if each.role not in roles("filler a some the")]
    in_a_list = lead[-1:] in (["and"], ["comma"]) and lead[-2:-1] in (["option"], ["unknown"]) and bool(phrase.wishes)
    following = after(tokens, at + (after(tokens, at).said == "of"))
    if following.role == "option":
        phrase.wishes.append(joined(message, token, following))
        following.marks.add("qualified")
    elif before(tokens, at).role == "option":
        phrase.wishes.append(joined(message, tokens[at - 1], token))
    elif (
        token.amount != "regular"
        or in_a_list
        or describes_a_dish(tokens, at)
        or lead[-1:] in (["with"], ["dish"], ["add"])
        or lead[-2:] == ["change", "it"]
    ):
        phrase.wishes.append(token)
    else:
        phrase.strays.append(token)
