"""Labels for every picture. Each Russian one is longer than its English by 40% or more."""

from render.bulls.coach import CoachLabels
from render.checkers.comparison import ComparisonLabels
from render.checkers.lead_chart import LeadLabels
from render.checkers.replay_frames import ReplayLabels
from render.stats.histogram import HistogramLabels


def number(value):
    return f"{value:,}".replace(",", "\N{NARROW NO-BREAK SPACE}")


COACH = CoachLabels(
    title="Разбор партии по попыткам",
    solver_needs="Программе нужно попыток: {}".format,
    guess="Ваша попытка",
    candidates="Возможные варианты",
    skill="Точность",
    luck="Везение",
    contradicts="Противоречит подсказке номер {}".format,
    number=number,
    percent=lambda share: f"{100 * share:.0f}\N{NO-BREAK SPACE}%",
    signed=lambda value: f"{value:+.1f}".replace(".", ","),
)
COMPARISON = ComparisonLabels(played="Было сыграно", better="Лучший ход")
HISTOGRAM = HistogramLabels(
    title="Число попыток до победы",
    total=lambda wins: f"Всего побед: {number(wins)}",
    number=number,
)
LEAD = LeadLabels(
    title="Преимущество в ходах по ходу всей партии",
    solitaire_title="Сколько ещё ходов осталось сделать",
    no_moves="В этой партии не было сделано ни одного хода",
    ahead="лидирует",
    round="Номер круга",
    number=number,
)
REPLAY = ReplayLabels(
    move="Номер хода",
    of_total="из всех {}".format,
    wins="победа",
    done="готово",
    number=number,
)
