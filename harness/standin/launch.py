"""`python -m harness.standin.launch PORT ARGUMENTS…` is `bullhop ARGUMENTS…`, aimed at loopback."""

import sys

import discord
from yarl import URL


def aim_at_loopback(port):
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{port}/gateway")


if __name__ == "__main__":
    from bot.cli import main

    aim_at_loopback(int(sys.argv.pop(1)))
    main()
