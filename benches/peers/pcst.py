"""Prints pcst_fast's best total time over the Steiner instances, in ms, and its total objective.

usage: pcst.py INSTANCES...
"""

import json
import sys
import timeit

import numpy as np
from pcst_fast import pcst_fast

if __name__ == "__main__":
    instances = []
    for file in sys.argv[1:]:
        with open(file) as lines:
            for instance in map(json.loads, lines):
                instances.append([np.array(instance[part]) for part in ("edges", "prizes", "costs")])

    def solve() -> list:
        return [pcst_fast(*instance, -1, 1, "strong", 0) for instance in instances]

    worth = sum(p[nodes].sum() - c[edges].sum() for (_, p, c), (nodes, edges) in zip(instances, solve()))
    print(json.dumps({"ms": 1000 * min(timeit.repeat(solve, number=1, repeat=20)), "objective": worth}))
