"""Playing the daily puzzle, with a peek at its secret."""

from itertools import permutations


def secret(world, mode="digits"):
    query = "SELECT secret FROM daily_secrets WHERE mode GLOB ? || '*' ORDER BY day DESC LIMIT 1"
    return world.sql(query, mode)[0][0]


def miss(world, number):
    """One of the wrong orders of the secret's digits."""
    return "".join(list(permutations(secret(world)))[1 + number])


async def solve_daily(world, person, guesses=1):
    await world.slash(person, "daily")
    for number in range(guesses - 1):
        await world.slash(person, "daily", guess=miss(world, number))
    return await world.slash(person, "daily", guess=secret(world))
