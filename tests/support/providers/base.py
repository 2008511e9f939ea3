import json
import re
from dataclasses import dataclass, field

from tests.support.scripted import Raw, ScriptedModel

KEY = "sk-secret"
INPUT, CACHED, OUTPUT = 900, 800, 30


@dataclass
class Reply:
    """What the model does, in no provider's form. Arguments given as text are sent as they are."""

    calls: list = field(default_factory=list)
    text: str = ""
    end: str = "done"  # or "length", or "filter"


class Refused(Exception):
    pass


def require(rule, complaint):
    if not rule:
        raise Refused(complaint)


def as_text(arguments):
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


def check_call(name, arguments):
    require(re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", name), "a function's name does not match the pattern")
    try:
        require(isinstance(json.loads(arguments), dict), "a call's arguments are no object")
    except ValueError:
        raise Refused("a call's arguments are not JSON") from None


class Provider(ScriptedModel):
    """`check` holds a request to the rules, and `render` puts a `Reply` in the provider's form."""

    model, endpoint, more_settings = None, "/v1/chat/completions", ()
    paths = ("direct", "langchain")
    cached = CACHED

    def __init__(self):
        super().__init__()
        self.refusals, self.sent = [], []

    def settings(self, **more):
        return super().settings(**{"model": self.model, "openai_api_key": KEY, **dict(self.more_settings), **more})

    def reply_to(self, request):
        try:
            require(self.path == self.endpoint, f"nothing is at {self.path}")
            require(KEY in (self.headers["x-api-key"] or self.headers["authorization"] or ""), "no key")
            self.check(request)
        except Refused as refusal:
            self.refusals.append(str(refusal))
            return Raw(400, {"error": {"message": str(refusal)}})
        reply = super().reply_to(request)
        return Raw(200, self.render(reply)) if isinstance(reply, Reply) else reply
