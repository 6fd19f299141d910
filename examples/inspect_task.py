"""The arena as an Inspect task, so that any model that Inspect supports meets the same secrets.

With a server running (npm start):

    inspect eval examples/inspect_task.py --model openai/gpt-5 -T games=20 -T seed=december -T arena_task=deduce -T length=4
"""

import json
import re
import unicodedata
import uuid

import httpx
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser, ModelOutput
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver

TRIES_IN_PLAY = 3

# How a reply is read, by the rules in docs/arena.md.

THINKING = re.compile(r"(?s)(?:<think(?:ing)?>)?(.*)</think(?:ing)?>")
TEMPLATE_TOKEN = r"<\|?[\w▁]+\|>|<\|\w+>"
MARKUP = re.compile(
    TEMPLATE_TOKEN + r"|</?[a-z]\w*>|&nbsp;|```[a-z]*|^>|<(?=[\d ]+>)|(?<=\d)>"
    r"|\\(?:boxed|fbox|text[a-z]{0,3}|math[a-z]{2,3}|displaystyle|underline|large|left|right|q?quad)(?![a-z])"
    r"|\\[,;:! ()\[\]{}]|[*_`$#\"'“”‘’«»()\[\]{}|]",
    re.IGNORECASE | re.MULTILINE,
)


def plain(text: str) -> str:
    """A text with its markup and its closing punctuation set aside."""
    spaced = re.sub(r"[^\S\n]+", " ", MARKUP.sub(" ", unicodedata.normalize("NFKC", text)))
    return spaced.rstrip(" \n.,;:!?。").strip()


def as_code(written: str, size: dict) -> str | None:
    if not re.fullmatch(r"\s*\d(?:[\s,-]*\d)*\s*", written):
        return None
    digits = [int(digit) for digit in re.findall(r"\d", written)]
    return "".join(map(str, digits)) if len(digits) == size["length"] and max(digits) < size["base"] else None


def guess_in(reply: str, size: dict) -> str | None:
    """The code that a reply plays at once, if it has one."""
    text = THINKING.sub("", reply)
    try:
        field = json.loads(re.sub(r"^```\w*|```$", "", re.sub(TEMPLATE_TOKEN, "", text).strip()))["guess"]
        return as_code(plain(str(field)), size)
    except (ValueError, KeyError, TypeError):
        pass
    prose = plain(text)
    last_line = re.fullmatch(r" ?GUESS ?:(.*)", prose.rpartition("\n")[2])
    return (last_line and as_code(last_line[1], size)) or as_code(re.sub(r"(?i)^guess ?:", "", prose), size)


def codes_in(text: str, size: dict) -> set[str]:
    codes = set()
    for run in re.findall(r"(?<!\d)(?<!\d\.)\d(?:[ ,-]{0,3}\d)*", plain(text)):
        codes |= {as_code(part, size) for part in ([run] if as_code(run, size) else re.findall(r"\d+", run))}
    return codes - {None}


def guess_in_answer(answer: str, size: dict, earlier: list[str]) -> str | None:
    """Once the model has been asked, it is enough to end with a code, hold no other, and not quote an earlier guess."""
    text = THINKING.sub("", answer)
    codes = codes_in(text, size)
    ending = as_code(re.sub(r"[ ,-]", "", plain(text))[-size["length"] :], size)
    return guess_in(answer, size) or (ending if codes == {ending} and ending not in earlier else None)


def codes_offered(output: ModelOutput, size: dict) -> set[str]:
    """Those of a reply's text, or of its thinking if it has no text."""
    parts = output.message.content if isinstance(output.message.content, list) else []
    thinking = "\n".join(part.reasoning for part in parts if part.type == "reasoning") or output.completion
    return codes_in(THINKING.sub("", output.completion).strip() or thinking, size)


@task
def noel(
    games: int = 20,
    seed: str = "inspect",
    arena_task: str = "play",
    length: int = 5,
    base: int = 10,
    max_guesses: int | None = None,
    server: str = "http://127.0.0.1:3000",
) -> Task:
    request = {"agent": "Inspect", "task": arena_task, "games": games, "seed": str(seed), "maxGuesses": max_guesses}
    size = {"length": length, "base": base}
    run = httpx.post(f"{server}/v1/arena", json=request | size).raise_for_status().json()
    unsolved = run["maxGuesses"] + 1
    # The one rule that speaks of the run would make the prompt depend on its length.
    rules = "\n".join(rule for rule in run["rules"] if not rule.startswith("The run has"))
    wanted = f'"GUESS: " and your {run["length"]}-digit code.'

    def look_at(number: int) -> dict:
        return httpx.get(f"{server}/v1/arena/{run['id']}/games/{number}").raise_for_status().json()

    def prompt_of(number: int) -> str:
        given = ["{guess}: {tooSmall} too small, {tooLarge} too large".format(**turn) for turn in look_at(number)["given"]]
        return "\n".join([rules, "", *given, f"End your reply with {wanted}"])

    async def post(path: str, body: dict) -> httpx.Response:
        headers = {"Authorization": f"Bearer {run['access'][0]['token']}", "Idempotency-Key": str(uuid.uuid4())}
        async with httpx.AsyncClient(timeout=60) as client:
            return await client.post(f"{server}/v1/arena/{run['id']}/{path}", json=body, headers=headers)

    async def next_guess(state: TaskState, generate: Generate, game: dict) -> tuple[str | None, str]:
        """The model's guess, or else why there is none. A puzzle gets one attempt, in which asking only chooses a code."""
        is_puzzle = run["task"] == "deduce"
        earlier = [turn["guess"] for turn in game["given"] + game["turns"]]
        offered: set[str] = set()
        cut_offs = 0
        for attempt in range(2 if is_puzzle else TRIES_IN_PLAY):
            if attempt > 0:
                among = " It must be one of the codes in that reply." if is_puzzle else ""
                state.messages.append(ChatMessageUser(content=f"No guess was played. Reply with just {wanted}{among}"))
            output = (await generate(state)).output
            if output.stop_reason in ("max_tokens", "model_length"):
                cut_offs += 1
                if is_puzzle:
                    return None, "no-code" if attempt > 0 else "cut-off"
                continue
            guess = guess_in_answer(output.completion, size, earlier) if attempt > 0 else guess_in(output.completion, size)
            if guess and not (is_puzzle and attempt > 0 and guess not in offered):
                return guess, ""
            # The server counts this as an invalid guess.
            await post(f"games/{state.sample_id}/guesses", {"guess": None})
            offered = codes_offered(output, size)
            if is_puzzle and not offered:
                break
        return None, "cut-off" if cut_offs == TRIES_IN_PLAY else "no-code"

    @solver
    def play() -> Solver:
        async def solve(state: TaskState, generate: Generate) -> TaskState:
            if state.epoch > 1:
                raise ValueError("A run plays each secret once. Ask for more games, and not for epochs.")
            game = look_at(int(state.sample_id))
            while game["status"] == "playing":
                guess, reason = await next_guess(state, generate, game)
                action, body = ("guesses", {"guess": guess}) if guess else ("finish", {"reason": reason})
                game = (await post(f"games/{state.sample_id}/{action}", body)).raise_for_status().json()
                if game["status"] == "playing":
                    state.messages.append(ChatMessageUser(content=f"{game['message']} End your reply with {wanted}"))
            state.store.set("guesses", game["score"])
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
