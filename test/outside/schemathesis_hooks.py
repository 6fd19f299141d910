"""Lets Schemathesis past 404 and 401, by sending the tokens of what it made, and making a game for an id that it invented."""

import itertools

import requests
import schemathesis

OPERATOR = {"Authorization": "Bearer outside"}
PEOPLE = [{"name": "Ana"}, {"name": "Bob"}]
MATCHES = [{"players": PEOPLE}, {"players": [{"open": True}, PEOPLE[1]]}, {}]
SETUPS = {
    "marbles": itertools.cycle(MATCHES),
    "duels": itertools.cycle(MATCHES),
    "noel": itertools.cycle([{}, {"mode": "player-guesses"}]),
    "arena": itertools.repeat({"games": 3}),
    "benchmarks": itertools.repeat({"games": 5, "length": 3}),
}
tokens = {}
calls = itertools.count()


def remember(made):
    tokens[made["id"]] = itertools.cycle([access["token"] for access in made["access"]])
    return made["id"]


@schemathesis.hook
def after_call(context, case, response):
    if response.status_code < 300 and b'"access":[{' in response.content:
        remember(response.json())


@schemathesis.hook
def before_call(context, case, kwargs):
    parameters, collection = case.path_parameters, case.path.split("/")[2]
    # One call in five keeps the id and the If-Match that it came with.
    if "{id}" in case.path and next(calls) % 5:
        case.headers.pop("If-Match", None)
        if str(parameters.get("id")) not in tokens:
            route = f"{case.operation.schema.get_base_url().rstrip('/')}/v1/{collection}"
            parameters["id"] = remember(requests.post(route, json=next(SETUPS[collection]), headers=OPERATOR).json())
    if case.path == "/v1/benchmarks" or (case.method == "DELETE" and case.path.endswith("{id}")):
        case.headers.update(OPERATOR)
    elif seats := tokens.get(str(parameters.get("id"))):
        case.headers["Authorization"] = f"Bearer {next(seats)}"
