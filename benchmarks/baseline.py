"""What people would write instead: LangChain's `create_agent` over our functions, with the model wording each reply."""

from langchain.agents import create_agent
from langchain_core.tools import StructuredTool

from orderbot.engines.paths.langchain import LangChain
from orderbot.tools.calls import Call
from orderbot.tools.registry import THEN_CONTINUE, for_models
from orderbot.tools.visit import Consent

PROMPT = (
    "You take orders for {name}. Use the functions for everything about the menu and the order, then tell the customer "
    "the result briefly. Call confirm_order only after they agree to the read-back. Menu: {dishes}"
)


class Baseline:
    """One conversation."""

    def __init__(self, dispatcher, caller, menu, rules):
        self._dispatcher, self._caller, self._messages = dispatcher, caller, []
        self.answers = []
        prompt = PROMPT.format(name=rules.name, dishes=", ".join(menu.dishes))
        tools = [self._tool(tool) for tool in for_models().values()]
        self._agent = create_agent(LangChain(dispatcher.settings).model, tools, system_prompt=prompt)

    def _tool(self, tool):
        def run(**arguments):
            arguments.pop(THEN_CONTINUE, None)
            consent = Consent(self.answers[-1].read_back if self.answers else None)
            try:
                tool.arguments.model_validate(arguments)
            except ValueError as error:
                return str(error)
            self.answers.append(self._dispatcher.act(self._caller, Call(tool.name, arguments), consent=consent))
            return self.answers[-1].reply

        schema = tool.model_schema["function"]["parameters"]
        return StructuredTool(name=tool.name, description=tool.description, args_schema=schema, func=run)

    def say(self, message):
        """The turn's model calls and tokens."""
        known = len(self._messages)
        given = {"messages": [*self._messages, ("user", message)]}
        for state in self._agent.stream(given, {"max_concurrency": 1}, stream_mode="values"):
            self._messages = state["messages"]
            replies = [each for each in self._messages[known:] if each.type == "ai"]
            if len(replies) == 4:  # the same limit as ours
                break
        return len(replies), sum(each.usage_metadata["total_tokens"] for each in replies)
