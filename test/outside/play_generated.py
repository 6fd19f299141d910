"""Plays through the client that openapi-python-client made, and nothing else."""

import sys
import time

from generated import AuthenticatedClient, Client, models
from generated.api.benchmarks import create_benchmark, export_benchmark, get_benchmark
from generated.api.duel import create_duel, guess_duel, join_duel, rematch_duel
from generated.api.marbles import create_marbles, join_marbles, take_marbles
from generated.api.noel import solve_noel
from generated.api.service import poll

ORIGIN = sys.argv[1]
anyone = Client(ORIGIN, raise_on_unexpected_status=True)
BY_LINK = {"players": [{"name": "Ana"}, {"open": True}]}


def seats_of(made):
    return [AuthenticatedClient(ORIGIN, token=access.link.split("#")[1]) for access in made.access]


def marbles():
    game = create_marbles.sync(client=anyone, body=models.CreateMarblesBody.from_dict({**BY_LINK, "marbles": 10}))
    seats = seats_of(game)
    view = join_marbles.sync(game.id, client=seats[1], body=models.JoinMarblesBody(name="Bob"))
    refused = take_marbles.sync(game.id, client=seats[1], body=models.TakeMarblesBody(take=1))
    assert (refused.code.value, refused.current.marbles) == ("not_your_turn", 10), refused
    while view.turn is not None:
        view = take_marbles.sync(game.id, client=seats[view.turn], body=models.TakeMarblesBody(take=(view.marbles - 1) % 4 or 1))
    polled = poll.sync(client=anyone, body=models.PollBody.from_dict({"games": [{"game": "marbles", "id": game.id}]}))
    print("marbles: won by", polled.changed[0].view.players[view.winner].name)


def duel():
    game = create_duel.sync(client=anyone, body=models.CreateDuelBody.from_dict(BY_LINK))
    seats = seats_of(game)
    join_duel.sync(game.id, client=seats[1], body=models.JoinDuelBody(name="Bob"))
    for seat, client in enumerate(seats):
        turns = []
        while not turns or turns[-1]["tooSmall"] + turns[-1]["tooLarge"] > 0:
            guess = solve_noel.sync(client=anyone, body=models.SolveNoelBody.from_dict({"turns": turns})).pending.guess
            view = guess_duel.sync(game.id, client=client, body=models.GuessDuelBody(guess=guess))
            turns = [{"guess": t.guess, "tooSmall": t.too_small, "tooLarge": t.too_large} for t in view.grids[seat].turns]
    assert view.secret == guess and view.best_needs == len(turns), view
    assert rematch_duel.sync(game.id, client=seats[0]).rematch_of == game.id
    print("duel:", view.message)


def benchmark():
    operator = AuthenticatedClient(ORIGIN, token="outside")
    job = create_benchmark.sync(client=operator, body=models.CreateBenchmarkBody(games=100, length=3))
    for _ in range(600):
        if job.status.value == "done":
            break
        time.sleep(0.2)
        job = get_benchmark.sync(job.id, client=anyone)
    rows = export_benchmark.sync(job.id, client=anyone, format_=models.ExportBenchmarkFormatType0.CSV)
    print("benchmark:", [result.games for result in job.results], len(rows.splitlines()), "lines")


marbles()
duel()
benchmark()
