"""Makes all of a solver's chance follow from the game's seed, so that it gets the same mark each time."""

import random
import sys

# What stands in for the system's randomness. It is apart from `random`, so that asking for it changes no other draw.
entropy = random.Random(0)


def take_over():
    """`random.seed()`, `random.Random()` and NumPy's generators with no seed would all ask the system for one."""
    plain_seed = random.Random.seed

    def seed_from_entropy(self, a=None, version=2):
        plain_seed(self, entropy.getrandbits(64) if a is None else a, version)

    random.Random.seed = seed_from_entropy
    random.seed = seed_from_entropy.__get__(random.random.__self__)
    random.SystemRandom.getrandbits = lambda self, bits: entropy.getrandbits(bits)
    random.SystemRandom.random = lambda self: entropy.random()


def include_numpy():
    """NumPy loads its generator on first use, which would be too late for the first game's seed."""
    try:
        import numpy.random
    except ImportError:
        pass  # The solver's own import will say so.


def seed(text):
    random.seed(text)
    entropy.seed(f"entropy {text}")
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(entropy.getrandbits(32))
