"""The `orderbot` command."""

import sys
from io import TextIOWrapper

import typer
from pydantic import ValidationError

from orderbot.cli import admin, chat, check, compare, menu, prompts
from orderbot.ordering.refusal import Refusal, explain

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def start(context: typer.Context) -> None:
    """A restaurant's own ordering assistant. With no command, it serves the whole product."""
    if context.invoked_subcommand is None:
        serve()


@app.command()
def serve(host: str = "127.0.0.1", port: int = 8501) -> None:
    """Serve the chat, the staff pages, HTTP and MCP. Use --host 0.0.0.0 to let other devices in."""
    from orderbot import server  # here, so that the other commands need not load Streamlit

    server.run(host, port)


app.add_typer(chat.commands)
app.add_typer(check.commands)
app.add_typer(compare.commands)
app.add_typer(menu.commands, name="menu")
app.add_typer(prompts.commands)
app.add_typer(admin.commands)


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal may not have a dish's letters
    try:
        app()
    except Refusal as refusal:
        sys.exit(f"Error: {refusal}")
    except ValidationError as error:
        sys.exit(f"Error in {error.title}: {explain(error)}")
    except OSError as error:
        sys.exit(f"Error: {error}")
