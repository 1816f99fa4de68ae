"""The public routes: one for each function of the library."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from fastapi import APIRouter, Request, Response

import equity
from equity.engine import Progress
from equity.errors import CountTooLong, InputError
from equity.ranges import read_range
from equity.spot.result import Result
from equity.study import Study
from equity.text.wording import duration
from equity.tournament import PushFold
from equity.web import answers, forms, solutions
from equity.web.messages import JsonRoute, reply
from equity.web.tasks import too_long_to_count, while_wanted
from evaluator.games import MAX_PLAYERS, Game, find_game

api = APIRouter(
    route_class=JsonRoute,
    responses={"4XX": {"model": answers.Refusal, "description": "Refused, with the reason"}},
)


@api.post("/api/calculate", response_model=answers.ResultJson, operation_id="calculate")
async def calculate(form: forms.CalculateForm, request: Request) -> Response:
    """How often each hand or range wins and ties, and its equity."""
    return await _answer(equity.calculate, form, request)


@api.post("/api/study", response_model=answers.StudyJson, operation_id="study")
async def study(form: forms.StudyForm, request: Request) -> Response:
    """Each player's equity by combo, by next card and by holding, and how the hands end."""
    return await _answer(equity.study_spot, form, request)


async def _answer(
    job: Callable[..., Result | Study], form: forms.SpotForm, request: Request
) -> Response:
    def work(watch: Progress) -> Response:
        players = _read_ahead(form.players, find_game(form.game), watch)
        return _reply(job, form, request, players=players, progress=watch)

    forms.refuse_objects(form.cards())
    try:
        return await while_wanted(request, work, counting=form.method == "exact")
    except CountTooLong as error:  # the library's limit is longer than the server's
        raise too_long_to_count(f"an estimated {duration(error.seconds)} on one core") from None
    except InputError as error:
        error.field = error.field or "players"  # no one of them, but all together
        raise


def _read_ahead(players: object, game: Game, watch: Progress) -> object:
    """An Omaha range can take seconds to read, so allow a stop after each."""
    if game.two_card or not isinstance(players, list):
        return players
    players = list(players)
    with suppress(InputError):  # the job reports it, with the seat
        for seat, text in enumerate(players[:MAX_PLAYERS]):
            if isinstance(text, str) and len(text) > 100:
                players[seat] = read_range(text, game)
                watch(0.0)
    return players


@api.post("/api/draw", response_model=answers.DrawJson, operation_id="draw")
async def draw(form: forms.DrawForm, request: Request) -> Response:
    """The odds of drawing cards from any deck, as `equity draw --json` prints them."""
    return await while_wanted(request, lambda _: reply(equity.draw_odds(**dict(form)).to_dict()))


@api.post("/api/odds", response_model=answers.OddsJson, operation_id="odds")
async def odds(form: forms.OddsForm, request: Request) -> Response:
    """The equity that a call needs, in chips and in a tournament's prizes."""
    return await while_wanted(request, lambda _: reply(equity.pot_odds(**dict(form)).to_dict()))


@api.post("/api/icm", response_model=answers.IcmJson, operation_id="icm")
async def icm(form: forms.IcmForm, request: Request) -> Response:
    """What each stack is worth in prize money."""
    return await _watched(equity.icm, form, request)


@api.post("/api/shove", response_model=answers.ShoveJson, operation_id="shove")
async def shove(form: forms.ShoveForm, request: Request) -> Response:
    """What going all-in gains over folding, for a hand or for each hand of a range."""
    forms.refuse_objects({"hand": form.hand, "range": form.range, "board": form.board})
    return await _watched(equity.shove, form, request)


@api.post("/api/pushfold", response_model=PushFold, operation_id="pushfold")
async def pushfold(form: forms.PushFoldForm, request: Request) -> Response:
    """The ranges to shove and to call with, when 2 to 9 seats may only shove or fold."""
    return await _watched(equity.pushfold, form, request)


@api.post("/api/solve", response_model=answers.SolutionJson, operation_id="solve")
async def solve(form: forms.SolveForm, request: Request) -> Response:
    """How two ranges should play after the flop, and the node after a line."""

    def work(watch: Progress) -> Response:
        return reply(request.app.state.solutions.answer(dict(form), watch))

    forms.refuse_objects({"board": form.board})
    return await while_wanted(request, work, limit=solutions.MAX_SECONDS)


async def _watched(job: Callable[..., Any], form: forms.Form, request: Request) -> Response:
    return await while_wanted(request, lambda watch: _reply(job, form, request, progress=watch))


def _reply(job: Callable[..., Any], form: forms.Form, request: Request, **more: object) -> Response:
    """The page alone names its questions, and is also told how their amounts were read."""
    for_page = {"read": form.amounts_read()} if "x-question" in request.headers else {}
    return reply(job(**dict(form, **more)).to_dict() | for_page)
