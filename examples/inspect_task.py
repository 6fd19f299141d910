"""The arena as an Inspect task, so that any model that Inspect supports meets the same secrets.

With a server running (npm start):

    inspect eval examples/inspect_task.py --model openai/gpt-5 -T games=20 -T seed=december -T arena_task=deduce
"""

import json
import re
import unicodedata
import uuid

import httpx
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver

FAILURES_IN_A_ROW = 3


def choice_in(reply: str) -> str:
    """What a reply puts forward as its code, by the table in docs/arena.md."""
    text = re.sub(r"(?s).*</think(ing)?>", "", unicodedata.normalize("NFKC", reply)).strip()
    try:
        return re.sub(r"[\[\]']", "", str(json.loads(re.sub(r"^```\w*|```$", "", text))["guess"]))
    except (ValueError, KeyError, TypeError):
        pass
    prose = re.sub(r"\\[a-z]+|\\[,;:!]|</?[a-z]\w*>|```[a-z]*|[*_`~$#\\\"'“”«»()\[\]{}<>|]", " ", text)
    marks = list(re.finditer(r"(?i)\bguess *:", prose))
    if not marks:
        return prose
    begins_line = not prose[: marks[-1].start()].rpartition("\n")[2].strip()
    return prose[marks[-1].end() :] if begins_line or (len(marks) == 1 and marks[0][0].isupper()) else ""


def guess_in(reply: str, length: int) -> str | None:
    code = re.fullmatch(r"\s*((?:\d[\s,-]*)*\d)\W*", choice_in(reply))
    digits = re.findall(r"\d", code[1]) if code else []
    return "".join(str(int(digit)) for digit in digits) if len(digits) == length else None


@task
def noel(
    games: int = 20,
    seed: str = "inspect",
    arena_task: str = "play",
    max_guesses: int | None = None,
    server: str = "http://127.0.0.1:3000",
) -> Task:
    request = {"agent": "Inspect", "task": arena_task, "games": games, "seed": str(seed), "maxGuesses": max_guesses}
    run = httpx.post(f"{server}/v1/arena", json=request).raise_for_status().json()
    unsolved = run["maxGuesses"] + 1
    # The one rule that speaks of the run would make the prompt depend on its length.
    rules = "\n".join(rule for rule in run["rules"] if not rule.startswith("The run has"))
    wanted = f'"GUESS: " and your {run["length"]}-digit code.'

    def prompt_of(number: int) -> str:
        game = httpx.get(f"{server}/v1/arena/{run['id']}/games/{number}").raise_for_status().json()
        given = ["{guess}: {tooSmall} too small, {tooLarge} too large".format(**turn) for turn in game["given"]]
        return "\n".join([rules, "", *given, f"End your reply with {wanted}"])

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
                is_whole = state.output.stop_reason == "stop"
                guess = guess_in(state.output.completion, run["length"]) if is_whole else None
                reply = await post(f"games/{state.sample_id}/guesses", {"guess": guess})
                if reply.status_code == 400:
                    failures, news = failures + 1, "No guess was played. Reply with just"
                else:
                    game, failures = reply.raise_for_status().json(), 0
                    news = f"{game['message']} End your reply with"
                state.messages.append(ChatMessageUser(content=f"{news} {wanted}"))
            state.store.set("guesses", game.get("score") or unsolved)
            if game["status"] == "playing":
                (await post(f"games/{state.sample_id}/finish", {"reason": "no-code"})).raise_for_status()
            return state

        return solve

    @scorer(metrics={"guesses": [mean(), stderr()], "solved": [mean()]})
    def arena() -> Scorer:
        async def score(state: TaskState, target: Target) -> Score:
            guesses = state.store.get("guesses", unsolved)
            return Score(value={"guesses": guesses, "solved": int(guesses < unsolved)})

        return score

    print(f"Watch the run, or give it to `marbles-noel compare`: {run['watchLink']}")
    samples = [Sample(id=number, input=prompt_of(number)) for number in range(1, games + 1)]
    return Task(dataset=samples, solver=play(), scorer=arena(), metadata={"watchLink": run["watchLink"]})
