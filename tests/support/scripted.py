"""A Chat Completions server on loopback whose replies are scripted. No model is behind it."""

import json
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from orderbot.settings import Settings

HANG, DRIP, NO_CHOICES, NOT_JSON = "hang", "drip", "no choices", "not json"


def calls(*pairs):
    """A reply that calls each (name, arguments). Arguments given as text are sent as they are."""
    functions = [
        {"name": name, "arguments": given if isinstance(given, str) else json.dumps(given)} for name, given in pairs
    ]
    return {"tool_calls": [{"id": f"c{at}", "type": "function", "function": each} for at, each in enumerate(functions)]}


def says(text):
    return {"content": text}


def cut_off(reply):
    return {**reply, "finish_reason": "length"}


@dataclass
class Raw:
    """A whole answer."""

    status: int
    body: object


class ScriptedModel:
    """Each request takes the next of `replies`: a message, an HTTP status, a named fault or a `Raw` answer."""

    def __init__(self, delay=0.0):
        self.replies, self.requests, self.delay = [], [], delay
        self.path, self.headers = None, None  # of the last request
        self.closing = Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        self.environment = {"OPENAI_BASE_URL": self.url, "ORDERBOT_MODEL": "scripted"}

    def settings(self, **more):
        return Settings(
            _env_file=None, **{"openai_base_url": self.url, "openai_api_key": None, "model": "scripted", **more}
        )

    def reply_to(self, request):
        return self.replies.pop(0) if self.replies else 500

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


def _choice(finish_reason="stop", **reply):
    return {"index": 0, "finish_reason": finish_reason, "message": {"role": "assistant", "content": None, **reply}}


class _Server(ThreadingHTTPServer):
    request_queue_size = 512


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model, sent = self.server.model, self.rfile.read(int(self.headers["Content-Length"]))
        model.path, model.headers = self.path, self.headers
        model.requests.append(json.loads(sent))
        reply = model.reply_to(model.requests[-1])
        time.sleep(model.delay)
        if reply == HANG:
            model.closing.wait()
        elif reply == DRIP:
            self._start(200, 10_000)
            while not model.closing.wait(0.1):
                self.wfile.write(b" ")
        elif isinstance(reply, int):
            self._send(reply, json.dumps({"error": {"message": "scripted failure for key sk-secret"}}))
        elif isinstance(reply, Raw):
            self._send(reply.status, json.dumps(reply.body))
        elif reply == NOT_JSON:
            self._send(200, "<html>")
        else:
            choices = [] if reply == NO_CHOICES else [_choice(**reply)]
            tokens = len(sent) // 4, len(json.dumps(reply)) // 4  # an estimate, as there is no tokeniser here
            usage = {"prompt_tokens": tokens[0], "completion_tokens": tokens[1], "total_tokens": sum(tokens)}
            head = {"id": "scripted", "object": "chat.completion", "created": 0, "model": "scripted"}
            self._send(200, json.dumps({**head, "choices": choices, "usage": usage}))

    def _start(self, status, length):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(length))
        self.end_headers()

    def _send(self, status, body):
        self._start(status, len(body.encode()))
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
