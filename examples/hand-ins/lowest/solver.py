def guess(turns, candidates):
    print(len(candidates), "codes are left")
    return candidates[0]
