"""Step 4: a question, a complaint or a story never edits the cart, whatever its words would mean by themselves."""

from collections.abc import Iterator, Sequence

from orderbot.engines.reader.chart import Chart
from orderbot.engines.reader.commands import Add, Change, Clause, Do, Edit, Mood, Share, Talk
from orderbot.engines.reader.topics import Topics


def trusted(chart: Chart, topics: Topics, clauses: Sequence[Clause]) -> list[Clause]:
    """The same clauses, with those that are only part of some talk joined to it."""
    is_a_correction = any(each.command == Mood("correcting") for each in clauses)
    has_strayed = not is_a_correction and any(_is_astray(chart, topics, each) for each in clauses)
    kept: list[Clause] = []
    for sentence in _sentences(chart, clauses):
        doubted = set(_doubted(chart, topics, sentence, has_strayed=has_strayed))
        for at, clause in enumerate(sentence):
            kept.append(Clause(Talk(), clause.start, clause.end) if clause in doubted else clause)
            earlier = [each for each in kept[-at - 1 : -1] if each.start >= sentence[0].start and _has_gist(each)]
            are_talk = earlier and all(isinstance(each.command, Talk) for each in (earlier[-1], kept[-1]))
            if are_talk and doubted & {clause, *sentence[:at][-1:]}:
                kept[kept.index(earlier[-1]) :] = [Clause(Talk(), earlier[-1].start, clause.end)]
    return kept


def _is_astray(chart: Chart, topics: Topics, clause: Clause) -> bool:
    is_unknown = (isinstance(clause.command, Add) and clause.command.food.is_strange) or (
        isinstance(clause.command, Talk) and not topics.of(clause).topics
    )
    return is_unknown and not _has_food(chart, clause)


def _sentences(chart: Chart, clauses: Sequence[Clause]) -> Iterator[list[Clause]]:
    sentence: list[Clause] = []
    for clause, following in zip(clauses, [*clauses[1:], None], strict=False):
        sentence.append(clause)
        if not following or {*map(chart.spans.mark, range(clause.end, following.start))} - {"comma"}:
            yield sentence
            sentence = []


def _doubted(chart: Chart, topics: Topics, sentence: Sequence[Clause], *, has_strayed: bool) -> Iterator[Clause]:
    """ "Last time I had the duck, rice and tea" orders nothing, and "…, but now I'd like a tea" orders a tea."""
    has_talk = any(isinstance(each.command, Talk) for each in sentence)
    in_a_story = chart.spans.mark(sentence[-1].end) == "query" and not has_talk and not _is_a_request(chart, sentence)
    is_firm = is_conditional = False
    for clause, following in zip(sentence, [*sentence[1:], None], strict=True):
        if isinstance(clause.command, Talk):
            is_conditional |= _has_food(chart, clause) and bool(chart.match("condition", clause.start))
            is_conditional |= bool(following and following.start == clause.end and _leads_on(chart, clause))
            is_firm, in_a_story = False, in_a_story or _has_food(chart, clause)
            continue
        if clause.is_firm:
            is_firm, in_a_story = True, False
        is_vague = not (_has_food(chart, clause) or isinstance(clause.command, Do | Add))
        is_discussed = following and following.start == clause.end and _is_about(chart, topics, following, is_firm)
        is_out_of_place = (
            in_a_story
            or is_conditional
            or (is_vague and has_strayed and (has_talk or isinstance(clause.command, Edit)))
        )
        if isinstance(clause.command, Add) and clause.command.food.is_strange:  # "a refund"
            is_out_of_place |= topics.of(clause).is_sure and not topics.of(clause).blanks["allergens"]
        if _has_gist(clause) and (is_out_of_place or (is_discussed and not _is_a_request(chart, [clause]))):
            yield clause
        elif isinstance(clause.command, Add) and clause.command.food.fits:
            has_strayed = False  # "it" now means that dish


def _is_about(chart: Chart, topics: Topics, talk: Clause, is_firm: bool) -> bool:
    """Whether the talk is about the dish before it: "the duck how much", "a curry if it has no nuts"."""
    if not isinstance(talk.command, Talk):
        return False
    if chart.match("condition", talk.start):
        return _has_food(chart, talk)
    return not is_firm and topics.lacks_a_dish(talk)


def _is_a_request(chart: Chart, clauses: Sequence[Clause]) -> bool:
    """ "And the duck?" is none, and "2 ducks?" and "with onions?" are."""
    for clause in clauses:
        match clause.command:
            case Mood("please") | Add(count=float()) | Change(amount="regular") | Share():
                return True
        if clause.is_firm or chart.match("want", clause.start) or chart.match("alters", clause.start):
            return True
    return False


def _leads_on(chart: Chart, talk: Clause) -> bool:
    """ "I don't think I want a tea", or "why did you remove the tea"."""
    is_negative = any(chart.match("negation", at) for at in range(max(talk.start, talk.end - 3), talk.end))
    return is_negative or bool(chart.match("subject", talk.end - 1))


def _has_food(chart: Chart, clause: Clause) -> bool:
    is_numbered = isinstance(clause.command, Add) and clause.command.food.is_numbered
    return bool(is_numbered) or chart.spans.has_food(clause.start, clause.end)


def _has_gist(clause: Clause) -> bool:
    return not isinstance(clause.command, Mood)
