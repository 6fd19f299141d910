"""The arena as an Inspect task, so that any model that Inspect supports meets the same secrets.

With a server running (npm start):

    inspect eval examples/inspect_task.py --model openai/gpt-5 -T games=20 -T seed=december
"""

import re
import uuid

import httpx
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver

FAILURES_IN_A_ROW = 3


@task
def noel(games: int = 20, seed: str = "inspect", max_guesses: int = 20, server: str = "http://127.0.0.1:3000") -> Task:
    request = {"agent": "Inspect", "games": games, "seed": str(seed), "maxGuesses": max_guesses}
    run = httpx.post(f"{server}/v1/arena", json=request).raise_for_status().json()
    # The one rule that speaks of the run would make the prompt depend on its length.
    rules = "\n".join(rule for rule in run["rules"] if not rule.startswith("The run has"))
    ask = f'End your reply with "GUESS: " and your {run["length"]}-digit code.'

    async def post(path: str, body: dict) -> httpx.Response:
        headers = {"Authorization": f"Bearer {run['access'][0]['token']}", "Idempotency-Key": str(uuid.uuid4())}
        async with httpx.AsyncClient(timeout=60) as client:
            return await client.post(f"{server}/v1/arena/{run['id']}/{path}", json=body, headers=headers)

    @solver
    def play() -> Solver:
        async def solve(state: TaskState, generate: Generate) -> TaskState:
            if state.epoch > 1:
                raise ValueError("A run plays each secret once. Ask for more games, and not for epochs.")
            game, failures = {"status": "playing"}, 0
            while game["status"] == "playing" and failures < FAILURES_IN_A_ROW:
                state = await generate(state)
                codes = re.findall(r"GUESS:\W*(\d+)", state.output.completion)
                guess = codes[-1] if codes and state.output.stop_reason == "stop" else None
                reply = await post(f"games/{state.sample_id}/guesses", {"guess": guess})
                if reply.status_code == 400:
                    failures, news = failures + 1, "That reply held no valid code, so no guess was played."
                else:
                    game, failures = reply.raise_for_status().json(), 0
                    news = game["message"]
                state.messages.append(ChatMessageUser(content=f"{news} {ask}"))
            state.store.set("guesses", game.get("score") or max_guesses + 1)
            if game["status"] == "playing":
                (await post(f"games/{state.sample_id}/finish", {"reason": "no-code"})).raise_for_status()
            return state

        return solve

    @scorer(metrics={"guesses": [mean(), stderr()], "solved": [mean()]})
    def arena() -> Scorer:
        async def score(state: TaskState, target: Target) -> Score:
            guesses = state.store.get("guesses", max_guesses + 1)
            return Score(value={"guesses": guesses, "solved": int(guesses <= max_guesses)})

        return score

    print(f"Watch the run, or give it to `marbles-noel compare`: {run['watchLink']}")
    samples = [Sample(id=number, input=f"{rules}\n\n{ask}") for number in range(1, games + 1)]
    return Task(dataset=samples, solver=play(), scorer=arena(), metadata={"watchLink": run["watchLink"]})
