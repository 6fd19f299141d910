"""Noël: find a secret code in as few guesses as you can.

The secret has 5 digits. They may repeat, and the first may be 0. Each guess is
compared with the secret place by place. The answer says how many of the guess's
digits are too small and how many are too large, but not which.

    secret   9  2  0  2  6
    guess    5  5  5  2  5
             <  >  >  =  <      2 too small, 2 too large

Improve the function `guess` below, and run this file to see how well it does.
Then hand in this same file.
"""


def answer(code, secret):
    """The answer that a guess would get: answer("55525", "92026") is (2, 2)."""
    too_small = sum(c < s for c, s in zip(code, secret))
    too_large = sum(c > s for c, s in zip(code, secret))
    return too_small, too_large


def guess(turns, candidates):
    """Return your next guess, such as "04711".

    turns is the game so far, such as [("55525", 2, 2)]. At first it is empty.
    candidates lists the codes that fit every answer so far, lowest first.
    """
    return candidates[0]


# There is nothing to change below this line. The rest checks your function.


def check():
    import functools
    import random
    import traceback

    @functools.lru_cache(maxsize=4000)
    def fitting(turns):
        if not turns:
            return [f"{number:05d}" for number in range(100_000)]
        code, too_small, too_large = turns[-1]
        # By place and digit: 10 if the guess is too small there, and 1 if it is too large.
        a, b, c, d, e = [{s: 10 * (g < s) + (g > s) for s in "0123456789"} for g in code]
        wanted = 10 * too_small + too_large
        return [s for s in fitting(turns[:-1]) if a[s[0]] + b[s[1]] + c[s[2]] + d[s[3]] + e[s[4]] == wanted]

    def code_in(reply):
        code = reply.tolist() if hasattr(reply, "tolist") else reply
        if type(code) is int:
            code = f"{code:05d}"
        if isinstance(code, (list, tuple)):
            code = "".join(map(str, code))
        if not (isinstance(code, str) and len(code) == 5 and set(code) <= set("0123456789")):
            raise ValueError(f"guess returned {reply!r}, which is not a code of 5 digits")
        return code

    def play(secret, turns):
        while len(turns) < 100:
            code = code_in(guess(list(turns), list(fitting(tuple(turns)))))
            too_small = sum(map(str.__lt__, code, secret))
            too_large = sum(map(str.__gt__, code, secret))
            turns.append((code, too_small, too_large))
            if code == secret:
                return len(turns)
        raise ValueError("guess has not found the secret in 100 guesses")

    def explain(error, game, secret, turns):
        print(f"Game {game} failed. Its secret was {secret}.")
        for code, too_small, too_large in turns[-12:]:
            print(f"  {code}: {too_small} too small, {too_large} too large")
        checker = ("check", "play", "code_in", "fitting")
        for place in traceback.extract_tb(error.__traceback__):
            if place.name not in checker:
                print(f"At line {place.lineno}, in {place.name}: {place.line}")
        print(f"{type(error).__name__}: {error}")

    scores = []
    for game, number in enumerate(random.Random(25).sample(range(100_000), 200), start=1):
        secret = f"{number:05d}"
        turns = []
        random.seed(game)
        try:
            scores.append(play(secret, turns))
        except (Exception, KeyboardInterrupt) as error:
            explain(error, game, secret, turns)
            return
    print(f"Mean: {sum(scores) / len(scores):.3f} guesses over {len(scores)} games. Worst game: {max(scores)}.")


if __name__ == "__main__":
    check()
