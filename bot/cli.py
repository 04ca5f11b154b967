"""The `bullhop` command. Each subcommand imports what it needs, so that `--help` is quick."""

import asyncio
import logging
import os
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.config import Config, load_config
from bot.errors import StartupError, Unreachable
from bot.logs import start_logging

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

ConfigFile = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="The settings. Default: config.toml, if any."),
]

_NO_TOKEN = (
    "No Discord token is set. Make an application at https://discord.com/developers/applications, "
    "open Bot, press Reset Token, and put the token in config.toml or in DISCORD_TOKEN."
)


@app.callback(invoke_without_command=True)
def bullhop(context: typer.Context, config: ConfigFile = None) -> None:
    """Bulls and Cows and Chinese checkers for Discord.

    With no command: run the bot if a token is set, and the demo if not.
    """
    context.obj = config
    if context.invoked_subcommand:
        return
    if load_config(config).discord.token:
        run(context)
    elif sys.stdin.isatty() and sys.stdout.isatty():
        typer.echo(f"{_NO_TOKEN}\nMeanwhile, here is the demo.")
        demo()
    else:
        raise StartupError(f"{_NO_TOKEN} `bullhop demo` needs none.")


@app.command()
def run(context: typer.Context, config: ConfigFile = None) -> None:
    """Connect to Discord, print the invite link, and serve games."""
    settings = _with_token(load_config(config or context.obj))
    start_logging(settings.logging.level)
    from bot import hosting

    hosting.run(settings)
    logging.shutdown()
    os._exit(0)  # Everything is saved, and a usual exit would wait for a replay or a compilation.


@app.command()
def demo(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: any.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page, if on a terminal.")] = True,
) -> None:
    """Play with the real bot in a local browser page. Needs no token."""
    if not find_spec("simcord"):
        raise StartupError('The demo needs an extra. In the checkout: pip install ".[demo]"')
    start_logging("info", simulated=True)
    from bot.demo import serve

    asyncio.run(serve(port, open_browser=browser and sys.stdout.isatty()))


@app.command()
def check(
    context: typer.Context,
    config: ConfigFile = None,
    offline: Annotated[bool, typer.Option("--offline", help="Skip the token.")] = False,
) -> None:
    """Check the settings, the database and the token, and print the invite link."""
    settings = load_config(config or context.obj)
    typer.echo("The settings are fine.")
    from bot.core import maintenance

    asyncio.run(maintenance.check(settings.storage.database))
    typer.echo(f"The database is fine: {settings.storage.database}")
    if not offline:
        start_logging("warning")
        from bot.hosting import check_token

        link = asyncio.run(check_token(_with_token(settings)))
        typer.echo(f"The token is fine. Invite the bot to a server: {link}")


@app.command()
def backup(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="The copy. It must not exist yet.")],
    config: ConfigFile = None,
) -> None:
    """Write a consistent copy of the database, even while the bot runs."""
    from bot.core import maintenance

    database = load_config(config or context.obj).storage.database
    maintenance.back_up(database, file)
    typer.echo(f"Copied {database} to {file}.")


@app.command()
def engine() -> None:
    """Answer JSON requests on standard input, one a line. Needs no token or database."""
    start_logging("info")
    from bot.warming import warm_up
    from engine.protocol import answers

    warm_up()
    with suppress(BrokenPipeError):
        for answer in answers(sys.stdin.buffer):
            typer.echo(answer)


def _with_token(config: Config) -> Config:
    if not config.discord.token:
        raise StartupError(_NO_TOKEN)
    return config


def main() -> None:
    """Every mistake ends in one line and status 2. Status 1 means that Discord did not answer."""
    try:
        sys.exit(app(prog_name="bullhop", standalone_mode=False))
    except typer.TyperException as error:
        problem, status = f"{error.format_message()} See `bullhop --help`.", 2
    except StartupError as error:
        problem, status = str(error), 2
    except Unreachable as error:
        problem, status = str(error), 1
    typer.echo(f"bullhop: {' '.join(problem.split())}", err=True)
    sys.exit(status)
