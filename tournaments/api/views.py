from django.conf import settings
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.credentials.authentication import optional_player, require_account, require_player
from games.api.traces import trace_game
from games.api.views import CARDS, game_response, wants_cards
from games.play.endings import expire_some
from games.schemas import SeenGame
from infra.api.paging import NewestFirst, PageSerializer, next_page_url, page_number
from infra.api.views import PublicView, operation, validated
from infra.database import consistent_read
from infra.pages import page_slice
from infra.problems import not_found
from infra.rate_limits import client_address
from tournaments.actions import entering, organising
from tournaments.actions.overdue import advance
from tournaments.api import serializers
from tournaments.models import RESCORING, Tournament
from tournaments.presenting import seen_tournament, summary_of
from tournaments.queries import listed_tournaments, skip_if_empty, tournament_for, tournament_with_code
from tournaments.schemas import RoundStandings, SeenTournament, TournamentList, TournamentStandings
from tournaments.standings import (
    RoundResults,
    Standings,
    field_of,
    full_standings,
    ranked_entrants,
    round_table,
)


def _current(request: Request, tournament_id: str) -> Tournament:
    return advance(tournament_for(optional_player(request), tournament_id)).tournament


def _tournament(request: Request, tournament_id: str, status: int = 200) -> Response:
    viewer = optional_player(request)
    return Response(seen_tournament(advance(tournament_for(viewer, tournament_id)), viewer), status=status)


def _as_organiser(request: Request, tournament_id: str) -> Tournament:
    """Refuses anyone but the organiser. Call it before reading the body, so that they always get 403."""
    tournament = _current(request, tournament_id)
    organising.check_organiser(tournament, require_player(request))
    return tournament


def _with_standings(request: Request, tournament_id: str) -> Tournament:
    tournament = _current(request, tournament_id)
    if tournament.is_open_format:
        expire_some(tournament.games())
    RESCORING.catch_up(tournament.pk)
    return tournament


class Tournaments(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("List the public tournaments, newest first", TournamentList)
    def get(self, request: Request) -> Response:
        pages = NewestFirst()
        tournaments = pages.paginate_queryset(listed_tournaments(), request) or []
        summaries = [summary_of(advance(each), optional_player(request)) for each in tournaments]
        return pages.get_paginated_response(summaries)

    @operation("Create a tournament", SeenTournament, status=201, request=serializers.NewTournamentSerializer)
    def post(self, request: Request) -> Response:
        organiser = require_account(request)
        terms = serializers.terms_in(request.data, settings.TIME_ZONE)
        return _tournament(request, organising.create_tournament(organiser, **terms).pk, status=201)


class OneTournament(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("Read a tournament", SeenTournament)
    def get(self, request: Request, tournament_id: str) -> Response:
        return _tournament(request, tournament_id)

    @operation(
        "Edit your tournament before it starts",
        SeenTournament,
        request=serializers.TournamentSerializer,
    )
    def patch(self, request: Request, tournament_id: str) -> Response:
        zone = _as_organiser(request, tournament_id).time_zone
        terms = serializers.terms_in(request.data, zone, editing=True)
        organising.edit(tournament_id, require_player(request), **terms)
        return _tournament(request, tournament_id)


class Join(APIView):
    @operation("Join a tournament", SeenTournament)
    def post(self, request: Request, tournament_id: str) -> Response:
        entering.join(_current(request, tournament_id).pk, require_player(request))
        return _tournament(request, tournament_id)


class JoinByCode(APIView):
    @operation("Join a tournament by its code", SeenTournament, request=serializers.TournamentCodeSerializer)
    def post(self, request: Request) -> Response:
        code = validated(serializers.TournamentCodeSerializer, request.data)["code"]
        coded = _current(request, tournament_with_code(code, client_address(request)).pk)
        tournament = _current(request, skip_if_empty(coded).pk) if coded.cancelled else coded
        entering.join(tournament.pk, require_player(request))
        return _tournament(request, tournament.pk)


class Leave(APIView):
    @operation("Leave a tournament, resigning any game under way", None, status=204)
    def post(self, request: Request, tournament_id: str) -> Response:
        entering.leave(_current(request, tournament_id).pk, require_player(request))
        return Response(status=204)


class StillHere(APIView):
    @operation("Say that you are still playing, so that the round does not end early", SeenTournament)
    def post(self, request: Request, tournament_id: str) -> Response:
        entering.say_still_here(_current(request, tournament_id).pk, require_player(request))
        return _tournament(request, tournament_id)


class Attempt(APIView):
    @operation("Start or resume your game in a round of an open tournament", SeenGame, parameters=[CARDS])
    def post(self, request: Request, tournament_id: str, number: int) -> Response:
        shown, tournament = wants_cards(request), _current(request, tournament_id)
        game = entering.attempt_round(tournament.pk, require_player(request), number, shown=shown)
        trace_game(request, response := game_response(game, with_cards=shown), game)
        return response


class Start(APIView):
    @operation("Start a tournament now, as its organiser", SeenTournament)
    def post(self, request: Request, tournament_id: str) -> Response:
        organising.start(_as_organiser(request, tournament_id).pk, require_player(request))
        return _tournament(request, tournament_id)


class ExtendBreak(APIView):
    @operation("Add time to the break, as the organiser", SeenTournament, request=serializers.BreakSerializer)
    def post(self, request: Request, tournament_id: str) -> Response:
        _as_organiser(request, tournament_id)
        seconds = validated(serializers.BreakSerializer, request.data)["seconds"]
        organising.extend_break(tournament_id, require_player(request), seconds)
        return _tournament(request, tournament_id)


class Remove(APIView):
    @operation(
        "Remove or readmit a player, as the organiser",
        SeenTournament,
        request=serializers.EntrantRemovalSerializer,
    )
    def post(self, request: Request, tournament_id: str) -> Response:
        _as_organiser(request, tournament_id)
        asked = validated(serializers.EntrantRemovalSerializer, request.data)
        organising.set_removed(tournament_id, require_player(request), asked["player"], asked["removed"])
        return _tournament(request, tournament_id)


class Void(APIView):
    @operation(
        "Void or restore a result, as the organiser", SeenTournament, request=serializers.VoidingSerializer
    )
    def post(self, request: Request, tournament_id: str) -> Response:
        _as_organiser(request, tournament_id)
        asked = validated(serializers.VoidingSerializer, request.data)
        organising.set_result_voided(
            tournament_id, require_player(request), asked["player"], asked["round"], asked["voided"]
        )
        return _tournament(request, tournament_id)


class End(APIView):
    @operation("End a tournament early with the standings as they are, as its organiser", SeenTournament)
    def post(self, request: Request, tournament_id: str) -> Response:
        organising.end_early(_as_organiser(request, tournament_id).pk, require_player(request), cancel=False)
        return _tournament(request, tournament_id)


class Cancel(APIView):
    @operation("Cancel a tournament, as its organiser", SeenTournament)
    def post(self, request: Request, tournament_id: str) -> Response:
        organising.end_early(_as_organiser(request, tournament_id).pk, require_player(request), cancel=True)
        return _tournament(request, tournament_id)


class OverallStandings(PublicView):
    @operation("Read a tournament's standings", TournamentStandings, parameters=[PageSerializer])
    def get(self, request: Request, tournament_id: str) -> Response:
        tournament = _with_standings(request, tournament_id)
        with consistent_read():
            entrants, field = ranked_entrants(tournament), field_of(tournament)
            count = entrants.count()
            page, following = page_slice(page_number(request)), next_page_url(request, count)
            own = next(iter(full_standings(entrants.filter(player=request.user.pk), field)), None)
            return Response(TournamentStandings(count, following, full_standings(entrants[page], field), own))


class OneRound(PublicView):
    @operation("Read the results of a round", RoundStandings, parameters=[PageSerializer])
    def get(self, request: Request, tournament_id: str, number: int) -> Response:
        tournament = _with_standings(request, tournament_id)
        if not 1 <= number <= len(tournament.modes):
            raise not_found("round")
        with consistent_read():
            round = tournament.rounds.select_related("deal").filter(number=number).first()
            nobody = RoundResults(Standings({}), None, {})
            table, cut, _ = round_table(tournament, round, field_of(tournament)) if round else nobody
        return Response(
            RoundStandings(
                count=len(table.rows),
                next=next_page_url(request, len(table.rows)),
                results=table.rows[page_slice(page_number(request))],
                own=table.own(request.user.pk),
                mode=tournament.modes[number - 1],
                commitment=round.deal.commitment if round else None,
                sealed=round is None or round.ended_at is None,
                cut=cut,
            )
        )
