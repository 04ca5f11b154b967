"""A discord.py bot that only replies, to measure the real one against."""

import sys

import discord

from harness.standin.launch import aim_at_loopback
from harness.standin.payloads import TOKEN


class Bare(discord.AutoShardedClient):
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.autocomplete:
            await interaction.response.autocomplete([])
        else:
            await interaction.response.send_message("ok")


if __name__ == "__main__":
    aim_at_loopback(int(sys.argv[1]))
    Bare(intents=discord.Intents(guilds=True)).run(TOKEN, log_handler=None)
