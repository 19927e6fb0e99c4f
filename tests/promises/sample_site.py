"""Adds to the demo's bots every kind of row that only people make."""

import json

from django.test import Client

from accounts.tokens import issue_token
from daily.actions.attempts import attempt_today
from games.deals.pool import pool
from games.play.endings import mark_assisted, resign
from games.play.practice import practise_position
from races.actions import lobbies
from races.ghosts import challenge_links
from reviews.actions import request_assist, request_review
from reviews.leases import work_on
from reviews.models import Assist, Review
from tests import factories as make
from tests.races import scenes
from workflows.deleting import delete_account
from workflows.voiding import set_voided

NAME, PASSWORD = "Sample-Åse", "correct horse battery"
MODE = "spiderette-1"


def add_people():
    """Gives what one of them knows: credentials, and answers of the API that time does not change."""
    player, rival, leaver = (
        make.account(NAME, password=PASSWORD),
        make.account("Sample-李"),
        make.account("Sample-3"),
    )
    guest = make.guest()
    won = make.win(make.game(player, "spider-4"))
    lost = resign(make.play(make.game(player), ["deal", "hint", "undo", "deal", "deal"], ms_each=1))
    set_voided(make.win(make.game(rival), ms_each=1), True)
    request_review(lost, player, "")
    asking = practise_position(player, won.deal.start)
    request_assist(mark_assisted(asking), "can_win", "")
    while work_on(Review) or work_on(Assist):
        pass
    make.play(make.game(guest), ["deal"])
    make.win(attempt_today(player, MODE), ms_each=1)
    race = scenes.finished(player, leaver, rival, rated=True)
    delete_account(leaver)
    challenge_links.accept(challenge_links.link_to(won, player), rival)
    lobbies.remove(scenes.lobby(player, guest).pk, player, guest.username)
    # A deal that has been published must never be handed out.
    pool().delete()

    token, browser = issue_token(player, "Sample"), Client()
    paths = [f"games/{game.pk}/{part}" for game in (won, lost) for part in ("", "log/", "proof/")]
    paths += ["me/", f"games/{lost.pk}/review/", f"races/{race.pk}/", f"races/{race.pk}/replay/"]
    browser.force_login(player)
    answers = {path: json.loads(browser.get(f"/api/v1/{path}").content) for path in paths}
    return {"username": NAME, "password": PASSWORD, "token": token, "answers": answers}
