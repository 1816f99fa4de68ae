"""One judge for each basis: from a hand and its reads to a judgement of each play."""
