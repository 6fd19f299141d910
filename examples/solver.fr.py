"""Noël : trouve un code secret en le moins d'essais possible.

Le secret a 5 chiffres. Ils peuvent se répéter, et le premier peut être 0. Chaque
essai est comparé au secret position par position. La réponse dit combien de
chiffres de l'essai sont trop petits et combien sont trop grands, sans dire lesquels.

    secret   9  2  0  2  6
    essai    5  5  5  2  5
             <  >  >  =  <      2 trop petits, 2 trop grands

Améliore la fonction `guess` ci-dessous, et exécute ce fichier pour voir ce qu'elle
vaut. Rends ensuite ce même fichier.
"""


def answer(code, secret):
    """La réponse que recevrait un essai : answer("55525", "92026") vaut (2, 2)."""
    too_small = sum(c < s for c, s in zip(code, secret))
    too_large = sum(c > s for c, s in zip(code, secret))
    return too_small, too_large


def guess(turns, candidates):
    """Renvoie ton prochain essai, par exemple "04711".

    turns est la partie en cours, par exemple [("55525", 2, 2)]. Au début, elle est vide.
    candidates liste les codes qui conviennent à toutes les réponses, par ordre croissant.
    """
    return candidates[0]


# Tu n'as rien à changer sous cette ligne. La suite vérifie ta fonction.


def check():
    import functools
    import random
    import traceback

    @functools.lru_cache(maxsize=4000)
    def fitting(turns):
        if not turns:
            return [f"{number:05d}" for number in range(100_000)]
        code, too_small, too_large = turns[-1]
        # Par position et par chiffre : 10 si l'essai y est trop petit, 1 s'il y est trop grand.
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
            raise ValueError(f"guess a renvoyé {reply!r}, qui n'est pas un code de 5 chiffres")
        return code

    def play(secret, turns):
        while len(turns) < 100:
            code = code_in(guess(list(turns), list(fitting(tuple(turns)))))
            too_small = sum(map(str.__lt__, code, secret))
            too_large = sum(map(str.__gt__, code, secret))
            turns.append((code, too_small, too_large))
            if code == secret:
                return len(turns)
        raise ValueError("guess n'a pas trouvé le secret en 100 essais")

    def explain(error, game, secret, turns):
        print(f"La partie {game} a échoué. Son secret était {secret}.")
        for code, too_small, too_large in turns[-12:]:
            print(f"  {code} : {too_small} trop petit(s), {too_large} trop grand(s)")
        checker = ("check", "play", "code_in", "fitting")
        for place in traceback.extract_tb(error.__traceback__):
            if place.name not in checker:
                print(f"À la ligne {place.lineno}, dans {place.name} : {place.line}")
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
    mean = f"{sum(scores) / len(scores):.3f}".replace(".", ",")
    print(f"Moyenne : {mean} essais sur {len(scores)} parties. Pire partie : {max(scores)}.")


if __name__ == "__main__":
    check()
