"""Ways into the pages of help."""

from simcord.backend.serializers import guild_create_payload

from harness.messages import parts
from tests.world import answer


async def pick(person, message, label):
    """Pick a choice from whichever of a message's menus has it."""
    [(menu, value)] = [
        (part["custom_id"], option["value"])
        for part in parts(message)
        for option in part.get("options", [])
        if option["label"] == label
    ]
    return answer(await person.select(message, [value], custom_id=menu))


async def topic(world, person, title):
    return await pick(person, await world.slash(person, "help"), title)


async def hello(world, locale="en-US"):
    """Have the bot join the server, and return what it says."""
    backend = world.env.backend
    joined = guild_create_payload(backend, backend.get_guild(world.guild.id))
    del joined["unavailable"]  # which is how Discord tells a join from the end of an outage
    backend.emit("GUILD_CREATE", joined | {"preferred_locale": locale})
    await world.env.settle()
    return world.newest
