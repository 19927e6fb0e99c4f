"""Every page's route. Routes that share a name differ only in how many arguments they take."""

from collections.abc import Callable

from allauth.account import views as allauth
from django.http import HttpResponse
from django.urls import URLPattern, include, path, re_path
from django.views.generic import RedirectView, TemplateView

from frontend.views import (
    clubs,
    daily,
    duels,
    game,
    history,
    home,
    inbox,
    joining,
    leaderboards,
    legal,
    offline,
    practice,
    profiles,
    puzzles,
    races,
    replay,
    reports,
    site,
    tournaments,
)
from frontend.views.account import entering, login, naming, settings, setup, sign_on
from frontend.views.account.guest_games import GuestGames, asking_about_guest
from leaderboards.boards import Kind
from puzzles.choosing import PuzzleSet


def _spreadsheet_paths(route: str, view: Callable[..., HttpResponse], name: str) -> list[URLPattern]:
    """Returns the routes of a table: as a workbook, which the pages link to by `name`, and as CSV."""
    return [
        path(f"{route}.xlsx", view, {"file_format": "xlsx"}, name=name),
        path(f"{route}.csv", view, {"file_format": "csv"}, name=f"{name}-csv"),
    ]


# allauth looks these up by name.
_account = [
    path("", RedirectView.as_view(pattern_name="account_settings"), name="account"),
    path("login/", asking_about_guest(login.Login.as_view()), name="account_login"),
    path("signup/", login.SignUp.as_view(), name="account_signup"),
    path("guest-games/", GuestGames.as_view(), name="account_guest_games"),
    path("sso/", sign_on.start, name="sign-on"),
    path("sso/return/", sign_on.come_back, name="sign-on-return"),
    path("sso/name/", sign_on.FirstSignOn.as_view(), name="sign-on-name"),
    path("sso/link/", sign_on.Link.as_view(), name="sign-on-link"),
    path("logout/", login.Logout.as_view(), name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("settings/", settings.Settings.as_view(), name="account_settings"),
    path("name/", naming.DisplayName.as_view(), name="account_display_name"),
    path("handle/", naming.Handle.as_view(), name="account_handle"),
    path("email/", settings.Email.as_view(), name="account_email"),
    path("tokens/", settings.Tokens.as_view(), name="account_tokens"),
    path("tokens/<str:token_id>/revoke/", settings.RevokeToken.as_view(), name="account_revoke_token"),
    path("bot/", settings.Declaration.as_view(), name="account_bot"),
    path("delete/", settings.Deletion.as_view(), name="account_delete"),
    path("password/change/", settings.PasswordChange.as_view(), name="account_change_password"),
    path("password/set/", settings.FirstPassword.as_view(), name="account_set_password"),
    path("password/reset/", login.ResetRequest.as_view(), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-0-9A-Za-z]+)/$",
        asking_about_guest(login.Reset.as_view()),
        name="account_reset_password_from_key",
    ),
]

_daily = [
    path("", daily.challenges, name="daily"),
    path("archive/", daily.calendar, name="daily-archive"),
    path("archive/<str:month>/", daily.calendar, name="daily-archive"),
    path("<str:day>/", daily.challenges, name="daily"),
    path("<str:day>/<str:mode>/", daily.challenges, name="daily"),
    path("<str:day>/<str:mode>/solution/", daily.solution, name="daily-solution"),
]

_leaderboards = [
    path("", leaderboards.day_board, name="leaderboards"),
    path("daily/<str:day>/<str:mode>/", leaderboards.day_board, name="day-board"),
    path("week/<str:day>/<str:mode>/", leaderboards.points_board, {"kind": Kind.WEEK}, name="week-board"),
    path("month/<str:day>/<str:mode>/", leaderboards.points_board, {"kind": Kind.MONTH}, name="month-board"),
    path("all-time/<str:mode>/", leaderboards.points_board, {"kind": Kind.ALL_TIME}, name="all-time-board"),
    path("streaks/", leaderboards.streaks_board, name="streaks-board"),
    path("ratings/<str:mode>/", leaderboards.ratings_board, name="ratings"),
]

_races = [
    path("", races.index, name="races"),
    path("join/", races.by_code, name="race-by-code"),
    path("challenges/", races.new_challenge_link, name="new-challenge"),
    path("challenges/<slug:link_id>/", races.challenge_link, name="challenge"),
    path("<slug:race_id>/", races.race, name="race"),
]

_puzzles = [
    path("", puzzles.index, name="puzzles"),
    path("daily/", puzzles.one, name="daily-puzzle"),
    path("rated/", puzzles.training, {"kind": PuzzleSet.NEW}, name="rated-puzzles"),
    path("missed/", puzzles.training, {"kind": PuzzleSet.MISSED}, name="missed-puzzles"),
    path("own/", puzzles.training, {"kind": PuzzleSet.OWN}, name="own-puzzles"),
    path("streak/", puzzles.series, {"kind": PuzzleSet.STREAK}, name="puzzle-streak"),
    path("rush/", puzzles.series, {"kind": PuzzleSet.RUSH}, name="puzzle-rush"),
    path("themes/<slug:theme>/", puzzles.training, {"kind": PuzzleSet.NEW}, name="theme-practice"),
    path("themes/<slug:theme>/lesson/", puzzles.lesson, name="theme-lesson"),
    path("<slug:puzzle_id>/", puzzles.one, name="puzzle"),
]

_tournaments = [
    path("", tournaments.index, name="tournaments"),
    path("new/", tournaments.new, name="new-tournament"),
    path("<slug:tournament_id>/", tournaments.show, {"page": "tournament"}, name="tournament"),
    path("<slug:tournament_id>/edit/", tournaments.edit, name="edit-tournament"),
    path("<slug:tournament_id>/projector/", tournaments.show, {"page": "projector"}, name="projector"),
    path("<slug:tournament_id>/current/", tournaments.current_repeat, name="current-repeat"),
    path("<slug:tournament_id>/calendar.ics", tournaments.calendar_file, name="tournament-calendar"),
    *_spreadsheet_paths("<slug:tournament_id>/results", tournaments.results_file, name="tournament-results"),
]

_clubs = [
    path("", clubs.index, name="clubs"),
    path("join/<str:club_code>/", clubs.invitation, name="club-invitation"),
    path("<slug:club_id>/", clubs.today, name="club"),
    path("<slug:club_id>/daily/<str:day>/<str:mode>/", clubs.day, name="club-day"),
    *_spreadsheet_paths(
        "<slug:club_id>/daily/<str:day>/<str:mode>/board", clubs.day_file, name="club-day-file"
    ),
    path("<slug:club_id>/seasons/", clubs.season, name="club-season"),
    path("<slug:club_id>/seasons/<str:month>/", clubs.season, name="club-season"),
    *_spreadsheet_paths(
        "<slug:club_id>/seasons/<str:month>/table", clubs.season_file, name="club-season-file"
    ),
    path("<slug:club_id>/members/", clubs.members, name="club-members"),
    *_spreadsheet_paths("<slug:club_id>/members", clubs.members_file, name="club-members-file"),
    path("<slug:club_id>/members/<str:name>/", clubs.member, name="club-member"),
    path("<slug:club_id>/invite/", clubs.invite, name="club-invite"),
    path("<slug:club_id>/manage/", clubs.manage, name="club-manage"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("accounts/", include(_account)),
    path("enter/", asking_about_guest(entering.Enter.as_view()), name="enter"),
    path("setup/", asking_about_guest(setup.Setup.as_view()), name="setup"),
    path("daily/", include(_daily)),
    path("leaderboards/", include(_leaderboards)),
    path("puzzles/", include(_puzzles)),
    path("races/", include(_races)),
    path("tournaments/", include(_tournaments)),
    path("duels/", duels.index, name="duels"),
    path("duels/<slug:duel_id>/", duels.show, name="duel"),
    path("duels/rivals/<str:name>/", duels.rivalry, name="rivalry"),
    path("join/", joining.join, name="join"),
    path("clubs/", include(_clubs)),
    path("practice/", practice.practice, name="practice"),
    path("offline/", offline.page, {"name": "offline"}, name="offline"),
    path("offline/puzzles/", offline.page, {"name": "offline-puzzles"}, name="offline-puzzles"),
    path("sw.js", offline.service_worker, name="service-worker"),
    path("learn/", TemplateView.as_view(template_name="learn/rules.html"), name="learn"),
    path("learn/first-game/", TemplateView.as_view(template_name="learn/first_game.html"), name="first-game"),
    path("learn/strategy/", TemplateView.as_view(template_name="learn/strategy.html"), name="strategy"),
    path("games/<slug:game_id>/", game.game, name="game"),
    path("games/<slug:game_id>/review/", replay.review, name="review"),
    path("games/<slug:game_id>/replay/", replay.show, {"page": "replay"}, name="replay"),
    path("games/<slug:game_id>/proof/", replay.show, {"page": "proof"}, name="proof"),
    path("players/<str:name>/", profiles.profile, name="profile"),
    path("history/", history.history, name="history"),
    path("history/export.<slug:file_format>", history.download, name="export"),
    path("inbox/", inbox.inbox, name="inbox"),
    path("language/", site.choose_language, name="language"),
    path("report/", reports.Report.as_view(), name="report"),
    path("messages/read/", reports.read_messages, name="read-messages"),
    path("fair-play/", TemplateView.as_view(template_name="legal/fair_play.html"), name="fair-play"),
    path("privacy/", legal.page, {"name": "privacy"}, name="privacy"),
    path("terms/", legal.page, {"name": "terms"}, name="terms"),
    path("contact/", legal.page, {"name": "contact"}, name="contact"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    path("favicon.ico", site.favicon, name="favicon"),
]
