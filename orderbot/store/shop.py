"""Read and save the menu and the rules."""

from collections.abc import Iterable
from dataclasses import dataclass
from threading import Lock
from weakref import WeakKeyDictionary

from sqlalchemy import delete, insert
from sqlmodel import Session, col, select

from orderbot.ordering.dishes import Dish, Group
from orderbot.ordering.menu import Menu
from orderbot.ordering.rules import Rules
from orderbot.store import sales
from orderbot.store.tables import MenuDish, MenuGroup, Restaurant


@dataclass(frozen=True)
class Shop:
    menu: Menu
    rules: Rules
    menu_version: int = 0
    sample_menu: bool = False
    sample_rules: bool = False

    @property
    def own_rules(self) -> Rules:
        """Where an owner starts from: nothing of the sample's."""
        return Rules(paused=self.rules.paused) if self.sample_rules else self.rules


_menus: WeakKeyDictionary[object, tuple[int, Menu]] = WeakKeyDictionary()
_loading = Lock()


def load(session: Session, *, lock: bool = False) -> Shop:
    """Lock it to change it, so that two edits at once do not undo each other."""
    row = session.get_one(Restaurant, 1, with_for_update=lock or None)
    version, menu = _menus.get(session.get_bind(), (None, None))
    if menu is None or version != row.menu_version:
        session.refresh(row, with_for_update={"read": True})  # no edit may land between the dishes and the groups
        with _loading:
            version, menu = _menus.get(session.get_bind(), (None, None))
            if menu is None or version != row.menu_version:
                menu = _read_menu(session)
                _menus[session.get_bind()] = (row.menu_version, menu)
    return Shop(menu, Rules.model_validate(row.rules), row.menu_version, row.sample_menu, row.sample_rules)


def _read_menu(session: Session) -> Menu:
    connection = session.connection()
    dishes = connection.execute(select(MenuDish).order_by(col(MenuDish.position))).mappings().all()
    groups = connection.execute(select(MenuGroup).order_by(col(MenuGroup.position))).mappings().all()
    return Menu((Dish(**row) for row in dishes), (Group(**row) for row in groups))


def _row(session: Session) -> Restaurant:
    row = session.get(Restaurant, 1) or Restaurant(rules={})
    session.add(row)
    return row


def save_rules(session: Session, rules: Rules, *, still_sample: bool = False) -> None:
    row = _row(session)
    row.rules, row.sample_rules = rules.model_dump(mode="json"), still_sample


def save_menu(session: Session, menu: Menu, *, still_sample: bool = False) -> None:
    row = _row(session)
    if row.sample_menu and not still_sample:
        sales.start_afresh(session)
    row.menu_version, row.sample_menu = row.menu_version + 1, still_sample
    _replace(session, MenuDish, menu.dishes.values())
    _replace(session, MenuGroup, menu.groups.values())


def _replace(session: Session, table: type[MenuDish | MenuGroup], things: Iterable[Dish | Group]) -> None:
    connection = session.connection()
    connection.execute(delete(table))
    if rows := [{**thing.model_dump(mode="json"), "position": position} for position, thing in enumerate(things)]:
        connection.execute(insert(table), rows)
