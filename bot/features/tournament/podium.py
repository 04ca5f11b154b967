"""The picture of a tournament's first three places."""

from itertools import groupby

from bot.core.i18n import _, listed, number, ordinal
from bot.features.tournament.state import Tournament
from bot.ui import cards
from bot.ui.cards import Card
from render.podium import PodiumStep, podium_png


def picture(tournament: Tournament) -> Card:
    placed = [total for total in tournament.standings if total.points and total.place <= 3]
    steps = []
    for place, group in groupby(placed, key=lambda total: total.place):
        totals = list(group)
        ids = (tournament.user_id(total.seat) for total in totals)
        names = [tournament.row.names.get(user_id) or _("someone") for user_id in ids]
        score = _("Points: {points}", points=number(totals[0].points))
        steps.append(PodiumStep(place, names, score))
    described = " · ".join(
        f"{ordinal(step.place)} {listed(step.names)} ({step.score})" for step in steps
    )
    return cards.picture(
        "podium.png", podium_png(steps), _("The podium. {places}", places=described)
    )
