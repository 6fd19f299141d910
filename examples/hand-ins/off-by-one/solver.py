def guess(turns, candidates):
    # A bug: when one code is left, there is no candidates[1].
    return candidates[(len(candidates) + 1) // 2]
