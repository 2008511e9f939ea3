"""The steps of a turn, in order: wait, load, plan, and then run and save."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from time import monotonic

from orderbot.dispatcher.answers import Answer
from orderbot.dispatcher.callers import Caller
from orderbot.dispatcher.failures import told_truthfully
from orderbot.dispatcher.loading import load_visit
from orderbot.dispatcher.reply import answer_of
from orderbot.dispatcher.routing import Router
from orderbot.dispatcher.saving import Heard, save_language, save_turn
from orderbot.dispatcher.screening import allergies_written_in
from orderbot.dispatcher.turn_queue import Queues
from orderbot.engines.engine import Plan, Trouble
from orderbot.engines.trace import Trace
from orderbot.ordering.outcome import Outcome
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.words import storable
from orderbot.settings import Mode, Settings
from orderbot.store import limits
from orderbot.store.database import Database
from orderbot.store.tables import Conversation
from orderbot.tools import TOOLS
from orderbot.tools.browsing import build_indexes
from orderbot.tools.calls import Call, run_calls
from orderbot.tools.visit import Consent, Visit
from orderbot.wording import LANGUAGES, language_after, say, speaking

MOST_CHARACTERS = 2000
_NOBODY = Caller("")


class TooLong(Outcome):
    most: int


def real_time() -> datetime:
    return datetime.now(UTC)


def clock_at(moment: datetime | None) -> Callable[[], datetime]:
    """Stopped at that moment, if there is one."""
    return partial(moment.astimezone, UTC) if moment else real_time


@contextmanager
def _replying(language: str) -> Iterator[None]:
    """Also to say that the turn failed."""
    with speaking(language), told_truthfully():
        yield


class Dispatcher:
    def __init__(
        self,
        database: Database,
        settings: Settings,
        clock: Callable[[], datetime] = real_time,
    ) -> None:
        self.database, self.settings, self.clock = database, settings, clock
        self.router = Router(settings, database)
        self._queues = Queues()

    def chat(
        self,
        caller: Caller,
        message: str,
        mode: Mode | None = None,
        message_id: str | None = None,
        shown: str | None = None,
    ) -> Answer:
        """Answer a message. One sent again under the same `message_id` gets its first reply and changes nothing.

        A yes is to what was on show when it was sent. A page says what that was, as another tab may have moved on.
        """
        started = monotonic()
        too_long, message = len(message) > MOST_CHARACTERS, storable(message[:MOST_CHARACTERS])
        with _replying(caller.language), self._queues.join(caller.conversation) as ahead:
            seen = self._admit(caller)
            shown = seen.state.awaited if shown is None else shown
            if ahead:
                ahead.wait()
                seen, started = self._admit(caller), monotonic()  # the wait is no part of its deadline
            seen.state.language = language_after(message, seen.state, seen.menu)
            with _replying(seen.state.language):
                if too_long:
                    plan = Plan(Trace(engine="reader"), remarks=[TooLong(MOST_CHARACTERS)])
                    return save_turn(self.database, Heard(caller, f"{message[:100]}…", started), plan, self.clock)
                plan = self.router.plan(seen, message, shown, mode or self.settings.mode, started)
                return save_turn(self.database, Heard(caller, message, started, message_id), plan, self.clock)

    def act(self, caller: Caller, *calls: Call, said: str = "", consent: Consent | None = None) -> Answer:
        """Run calls for a button or an outside agent."""
        heard = Heard(caller, said or calls[0].name, monotonic())
        with _replying(caller.language), self._queues.join(caller.conversation) as ahead:
            if ahead:
                ahead.wait()
            seen = self._admit(caller)
            with _replying(seen.state.language):
                noted = allergies_written_in(seen, calls)
                plan = Plan(Trace(engine="button" if caller.in_browser else "api"), [*noted, *calls], consent=consent)
                return save_turn(self.database, heard, plan, self.clock)

    def set_language(self, caller: Caller, language: str) -> None:
        """The customer's own pick. The conversation goes on from it, and may change again."""
        if language not in LANGUAGES:
            raise Refusal(f'There is no catalogue for "{language}". Choose one of: {", ".join(LANGUAGES)}.')
        with _replying(language), self._queues.join(caller.conversation) as ahead:
            if ahead:
                ahead.wait()
            self._admit(caller)
            save_language(self.database, caller, self.clock)

    def act_alone(self, call: Call, caller: Caller = _NOBODY) -> Answer:
        """Run a call that belongs to no conversation."""
        with told_truthfully():
            if caller.message_limits:
                self._admit(caller)
                with self.database.write() as session:
                    limits.spend(session, caller.message_limits, self.clock())
            with self.database.read() if TOOLS[call.name].read_only else self.database.write() as session:
                visit = load_visit(session, caller, None, self.clock())
                return answer_of(visit, Trace(engine="api"), run_calls(visit, [call]))

    @contextmanager
    def view(self, caller: Caller) -> Iterator[Visit]:
        """The conversation as it stands. Nothing done to it is saved."""
        with self.database.read() as session:
            yield load_visit(session, caller, session.get(Conversation, caller.conversation), self.clock())

    def _admit(self, caller: Caller) -> Visit:
        with self.view(caller) as seen, speaking(seen.state.language):
            limits.require_room(seen.session, caller.message_limits, seen.now, say(Trouble("too_fast")))
        build_indexes(seen.menu)  # now, and not while other customers wait for the write lock
        return seen
