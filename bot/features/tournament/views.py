"""A tournament's card and podium, and the messages that call its entrants."""

from collections.abc import Sequence
from itertools import groupby

from discord import ButtonStyle

from bot.core.i18n import _, duration, listed, ngettext, number, ordinal
from bot.core.markup import countdown, local_time, mention, message_link
from bot.features.tournament.state import Phase, Tournament, TournamentGame
from bot.games.state import Ending
from bot.games.threads import THREAD_PROBLEMS, ThreadProblem
from bot.ui import cards
from bot.ui.actions import Action, GameId
from bot.ui.cards import Button, Card, Display, PlainText, heading, small
from bot.ui.games import match_text
from bot.ui.games.view import GameView, GameViews
from engine.errors import N_
from render.names import drawable_name
from render.podium import PodiumStep, podium_png

_MAX_NAMED_WINNERS = 3


class JoinTournament(Action, tag="tournament-join"):
    game: GameId


class LeaveTournament(Action, tag="tournament-leave"):
    game: GameId


class StartTournament(Action, tag="tournament-start"):
    game: GameId


class TournamentView(GameView[Tournament]):
    emoji = "🏆"
    title = N_("Tournament")
    has_picture = True

    def card(self, display: Display, state: Tournament) -> Card:
        if state.row.ending:
            return self._result(display, state)
        game = self._views.for_options(state.options)
        top = [heading(f"{self.name} · {_(game.title)}")]
        if state.settings.phase is Phase.COUNTDOWN:
            top.append(f"**{_countdown(state)}**")
        else:
            top += _round(state) if state.settings.rounds else _signup(state)
        if state.settings.rounds:
            groups = [top, _games(state), _standings(state), _scoring(state)]
        else:
            groups = [top, _entrants(state), [*game.rules(state.options), *_scoring(state)]]
        controls = cards.rows(_buttons(state))
        return Card([cards.panel(cards.GOLD, *cards.sections(*groups), *controls)])

    def collapsed(self, state: Tournament, revision: int) -> Card:
        return cards.notice(small(f"{self.emoji} {_('The tournament continues below.')}"))

    def stop_question(self, state: Tournament, user_id: int) -> str:
        if not state.seat_of(user_id):
            return _("End this tournament with no winner?")
        return _("Drop out of the tournament? You give up any game that you are playing in it.")

    def _result(self, display: Display, tournament: Tournament) -> Card:
        if not tournament.settings.rounds:
            return cards.notice(small(_("{game}: closed without starting.", game=self.name)))
        rounds = ngettext("{count} round", "{count} rounds", len(tournament.settings.rounds))
        game = _(self._views.for_options(tournament.options).title)
        top = [
            heading(f"{self.emoji} {_verdict(tournament)}"),
            f"{_(self.title)} · {game} · {rounds}",
        ]
        if tournament.row.ending is Ending.TIMED_OUT and not tournament.competitors:
            top.append(_("Nobody wins the title unless at least two people played."))
        words = cards.sections(top, _standings(tournament), [small(_(tournament.tie_break_rule))])
        card = Card([cards.panel(cards.GOLD if tournament.winners else cards.GREY, *words)])
        return _podium(tournament) + card if tournament.winners and display.may_attach else card


def announcement(tournament: Tournament) -> PlainText | None:
    """Make the entrants' notification: the next round, a start that failed, or the winner."""
    settings = tournament.settings
    if tournament.winners:
        text = _("The tournament is over.") + f" **{_verdict(tournament)}**"
    elif tournament.row.ending:
        return None
    elif settings.phase is Phase.COUNTDOWN:
        text = _countdown(tournament)
    elif settings.starts_at:
        text = _("The tournament starts {in_a_while}.", in_a_while=countdown(settings.starts_at))
    else:
        text = f"{_('The tournament could not start on time.')} {_who_starts(tournament)}"
    entrants = [seat.user_id for seat in tournament.people if seat.user_id]
    return PlainText(f"{TournamentView.emoji} {text}\n{' '.join(map(mention, entrants))}", entrants)


def welcome(tournament: Tournament, game: TournamentGame, games: GameViews) -> PlainText:
    players = list(map(tournament.user_id, game.seats))
    text = _(
        "{game}, round {number}: {players}, your game is here.",
        game=games.for_options(tournament.options).name,
        number=len(tournament.settings.rounds),
        players=list(map(mention, players)),
    )
    return PlainText(text, players)


def thread_name(tournament: Tournament, game: TournamentGame) -> str:
    first, second = (tournament.row.names.get(tournament.user_id(seat), "?") for seat in game.seats)
    round_name = _("Round {number}", number=len(tournament.settings.rounds))
    if tournament.settings.thread_problem is ThreadProblem.NAME:
        return f"{round_name} · {1 + tournament.settings.rounds[-1].index(game)}"
    return _("{host} v {rival} · {game}", host=first, rival=second, game=round_name)


def _signup(tournament: Tournament) -> list[str]:
    """Describe when and how the first round begins."""
    settings = tournament.settings
    if settings.planned_rounds:
        length = ngettext("{count} round", "{count} rounds", settings.planned_rounds)
    else:
        length = _("3 to 5 rounds")
    players = _(
        "{fewest} to {most} players",
        fewest=tournament.fewest_entrants,
        most=tournament.most_entrants,
    )
    if starts_at := settings.starts_at:
        when = _(
            "It starts {time}, {in_a_while}.",
            time=f"**{local_time(starts_at)}**",
            in_a_while=countdown(starts_at),
        )
    else:
        when = _who_starts(tournament)
    return [f"{length} · {players}", when]


def _who_starts(tournament: Tournament) -> str:
    row = tournament.row
    return _(
        "{host} or a moderator can start it. Otherwise it closes {in_a_while}.",
        host=row.name(row.started_by),
        in_a_while=countdown(row.timer.deadline),
    )


def _entrants(tournament: Tournament) -> list[str]:
    names = [tournament.row.name(seat.user_id) for seat in tournament.people]
    count = ngettext("{count} player", "{count} players", len(names))
    return [f"**{count}**", ", ".join(names)]


def _countdown(tournament: Tournament) -> str:
    return _(
        "Round {number} of {rounds} begins {in_a_while}.",
        number=len(tournament.settings.rounds) + 1,
        rounds=tournament.settings.planned_rounds,
        in_a_while=countdown(tournament.row.timer.deadline),
    )


def _round(tournament: Tournament) -> list[str]:
    settings = tournament.settings
    title = _(
        "Round {number} of {rounds}", number=len(settings.rounds), rounds=settings.planned_rounds
    )
    if not tournament.uses_threads:
        return [f"**{title}**"]
    ends = _(
        "It ends {in_a_while} at the latest", in_a_while=countdown(tournament.row.timer.deadline)
    )
    return [f"**{title}**", small(ends)]


def _games(tournament: Tournament) -> list[str]:
    """List a link to each game of the round that is being played."""
    if not tournament.unfinished:
        return []
    games = tournament.settings.rounds[-1]
    if not tournament.uses_threads:
        row, message_id = tournament.row, games[0].message_id
        link = message_id and message_link(row.guild_id, row.channel_id, message_id)
        return [f"[{_('Go to the game')}]({link})"] if link else []
    lines = [
        f"{'✅' if game.is_over else '⏳'} <#{game.channel_id}>" for game in games if game.game_id
    ]
    if problem := tournament.settings.thread_problem:
        retry_at = tournament.settings.threads_at
        lines.append(_(THREAD_PROBLEMS[problem], in_a_while=retry_at and countdown(retry_at)))
    elif tournament.next_to_open:
        lines.append(_("I am opening a thread for each game…"))
    for seat in (game.seats[0] for game in games if len(game.seats) == 1):
        name = tournament.row.name(tournament.user_id(seat))
        lines.append("💤 " + _("{name} sits this round out and gets a point.", name=name))
    return lines


def _standings(tournament: Tournament) -> list[str]:
    lines, competitors = [], tournament.competitors
    for total in tournament.standings:
        parts = [match_text.total_line(tournament.row, total)]
        if total.seat in tournament.settings.dropped:
            parts.append(_("out"))
        elif (
            tournament.winners
            and total.points
            and not total.place
            and total.seat not in competitors
        ):
            parts.append(_("didn't play"))
        lines.append(" · ".join(parts))
    return lines


def _scoring(tournament: Tournament) -> list[str]:
    lines = [f"{tournament.scoring_rule} {_(tournament.tie_break_rule)}"]
    if not tournament.has_started and tournament.uses_threads:
        longest = duration(tournament.longest_round)
        lines.append(_("Each game has a thread, and lasts at most {time}.", time=longest))
    elif not tournament.has_started:
        lines.append(_("When it starts, any shared game in this channel ends."))
    return list(map(small, lines))


def _verdict(tournament: Tournament) -> str:
    names = [tournament.row.name(seat.user_id) for seat in tournament.winners]
    if len(names) > _MAX_NAMED_WINNERS:
        return ngettext(
            "{count} player shares the title", "{count} players share the title", len(names)
        )
    if len(names) > 1:
        return _("{names} share the title", names=names)
    return _("{name} wins", name=names[0]) if names else _("No winner")


def _buttons(tournament: Tournament) -> Sequence[Button]:
    game_id = tournament.row.id
    buttons = [
        JoinTournament(game_id).button(_("Join"), ButtonStyle.primary),
        LeaveTournament(game_id).button(_("Leave")),
    ]
    if not tournament.has_started:
        buttons.append(StartTournament(game_id).button(_("Start"), ButtonStyle.success))
    return buttons


def _podium(tournament: Tournament) -> Card:
    placed = [total for total in tournament.standings if 1 <= total.place <= 3]
    row, steps = tournament.row, []
    for place, group in groupby(placed, key=lambda total: total.place):
        totals = list(group)
        ids = (tournament.user_id(total.seat) for total in totals)
        names = [
            drawable_name(row.names.get(user_id) or _("someone"), row.usernames.get(user_id))
            for user_id in ids
        ]
        score = _("Points: {points}", points=number(totals[0].points))
        steps.append(PodiumStep(place, names, score))
    described = " · ".join(
        f"{ordinal(step.place)} {listed(step.names)} ({step.score})" for step in steps
    )
    return cards.picture(
        "podium.png", podium_png(steps), _("The podium. {places}", places=described)
    )
