"""Make a menu from tables: an owner's own list, or an export from Square or Clover."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from orderbot.menu_files import dishes, doubts
from orderbot.menu_files.columns import PRICE_ROLES, says_tax_is_included
from orderbot.menu_files.dishes import Size
from orderbot.menu_files.entries import Entry, entries_of
from orderbot.menu_files.incoming import Incoming, check_dish_count
from orderbot.menu_files.modifiers import add_modifier_groups
from orderbot.menu_files.prices import Prices, is_amount
from orderbot.menu_files.tables import Row, Table
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.words import listed


class WhichColumn(Refusal):
    """The file can be read once the owner says which column is which."""


@dataclass
class _Draft:
    """The rows that have one name in one section."""

    name: str
    section: str
    rows: list[Row] = field(default_factory=list)
    sizes: dict[str, Size] = field(default_factory=dict)
    allergens_known: bool = True  # for every size

    def differs_from(self, sizes: Sequence[Size]) -> bool:
        return any(
            self.sizes.get(size.name.casefold(), size).price != size.price
            or size.row["description"] not in ("", self.rows[0]["description"])
            for size in sizes
            if self.sizes
        )


def read_menu(tables: Sequence[Table], currency: str) -> Incoming:
    reader = _Reader(currency)
    readable = _readable(tables, reader.incoming)
    for table in tables:
        if table.holds_modifiers:
            add_modifier_groups(table, currency, reader.incoming)
    for table in readable:
        reader.read(table, section=table.sheet.name if readable[1:] else "")
    return reader.finish()


def _readable(tables: Sequence[Table], incoming: Incoming) -> list[Table]:
    questions = {table: doubts.open_question(table) for table in tables if not table.holds_modifiers}
    readable = [table for table, question in questions.items() if not question]
    for table, question in sorted(questions.items(), key=lambda pair: not doubts.may_hold_dishes(pair[0])):
        if not table.sheet.visible:
            incoming.left_out.append(f"{table.prefix}hidden")
        elif not readable:
            raise WhichColumn(f"{table.prefix}{question}. Say which column is which.")
        elif question:
            incoming.left_out.append(f"{table.prefix}no columns for a name and a price")
            if doubts.may_hold_dishes(table):
                incoming.doubts.append(f"{table.prefix}{question}, so the sheet is left out.")
    return readable


class _Reader:
    def __init__(self, currency: str) -> None:
        self.incoming, self._currency = Incoming(), currency
        self._drafts: dict[tuple[str, str], list[_Draft]] = {}
        self._sections: dict[str, str] = {}  # "mains" is the "Mains" that came first

    def read(self, table: Table, section: str) -> None:
        incoming, columns, spills = self.incoming, table.having(*PRICE_ROLES), doubts.spills(table)
        incoming.doubts += [*doubts.column_doubts(table), *spills.values()]
        incoming.has_sizes |= bool(table.having("size", "size_price"))
        incoming.assigns_groups |= bool(table.having("groups"))
        incoming.prices_include_tax |= any(says_tax_is_included(column.header) for column in columns)
        incoming.left_out += [f"{row.where}: above the header" for row in table.above if any(map(is_amount, row.cells))]
        if table.till == "Square":
            incoming.notices.append(
                "Square exports no modifier options or allergens, so these are still to fill in on the Menu page."
            )
        cells = (row.cell(column.at) for row in table.rows for column in columns)
        labels = {column.header for column in columns} | {row["currency"] for row in table.rows}
        prices = Prices(cells, labels, self._currency)
        for entry in entries_of(table, section, incoming):
            self._add(entry, prices, spills)
            check_dish_count(len(self._drafts))
        if prices.guessed:
            incoming.doubts.append(f"Read as thousands, not decimals: {listed(prices.guessed)}.")
        if prices.foreign:
            incoming.notices.append(
                f"The file's prices are in {listed(prices.foreign)}, which differs from the restaurant's currency, "
                f"{self._currency}. They are not converted. You can change the currency in Settings."
            )

    def _add(self, entry: Entry, prices: Prices, spills: dict[int, str]) -> None:
        if reason := dishes.reason_to_skip(entry.rows[0], self.incoming):
            self.incoming.left_out.append(f"{_label(entry, entry.rows[0])}: {reason}")
            return
        sizes = [size for row in entry.rows for size in dishes.sizes_in(row, prices, self.incoming)]
        priced = {size.row.number for size in sizes}
        for row in [row for row in entry.rows if row["size"]] or entry.rows[:1]:
            if row.number not in priced:
                self.incoming.left_out.append(f"{_label(entry, row)}: no {'fixed ' if row['price'] else ''}price")
        draft = self._draft_for(entry, sizes)
        draft.rows += entry.rows
        if any(dishes.lacks_record(size.row) or size.row.number in spills for size in sizes):
            draft.allergens_known = False
        for size in sizes:
            if (earlier := draft.sizes.setdefault(size.name.casefold(), size)).price != size.price:
                raise Refusal(
                    f'{size.row.where}: "{entry.name}" is also in {earlier.row.where.lower()}, at another price. '
                    "Give each its own name, size or section."
                )

    def _draft_for(self, entry: Entry, sizes: Sequence[Size]) -> _Draft:
        section, row = self._sections.setdefault(entry.section.casefold(), entry.section), entry.rows[0]
        namesakes = self._drafts.setdefault((entry.name.casefold(), section), [])
        if not namesakes:
            namesakes.append(_Draft(entry.name, section))
        elif row.table.till and namesakes[-1].differs_from(sizes):  # a till allows two items of one name
            namesakes.append(_Draft(name := f"{entry.name} ({len(namesakes) + 1})", section))
            self.incoming.doubts.append(f'{row.where}: another item is called "{entry.name}", so this is "{name}".')
        return namesakes[-1]

    def finish(self) -> Incoming:
        incoming = self.incoming
        drafts = [draft for namesakes in self._drafts.values() for draft in namesakes if draft.sizes]
        if not drafts:
            reasons = "".join(f" {reason.rstrip('.')}." for reason in incoming.doubts[:2] + incoming.left_out[-3:])
            raise Refusal(f"The file has no dishes to import.{reasons}")
        check_dish_count(len(drafts))
        names, groups = Counter(draft.name.casefold() for draft in drafts), {group.name for group in incoming.groups}
        for draft in drafts:
            sizes = list(draft.sizes.values())
            fields = {"name": draft.name, **dishes.described(draft.rows, sizes, incoming)}
            if draft.section:
                fields["category"] = draft.section
                fields["name"] += f" ({draft.section})" if names[draft.name.casefold()] > 1 else ""
            if any(row.table.having("allergens", "traces") for row in draft.rows):
                fields["allergens"] = dishes.allergens_of(draft.rows, complete=draft.allergens_known)
            if missing := set(fields.get("option_groups", ())) - groups:
                raise Refusal(f'{draft.rows[0].where}: the modifier group "{min(missing)}" is not in the file.')
            dishes.add_dish(fields, sizes, self._currency, incoming)
        return incoming


def _label(entry: Entry, row: Row) -> str:
    return entry.name if row["size"] in ("", "Regular") else f"{entry.name} ({row['size']})"
