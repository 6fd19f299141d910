def guess(turns, candidates):
    return candidates[len(candidates) // 2]
