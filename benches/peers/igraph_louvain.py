"""Prints igraph's Louvain time in ms over five seeds, its modularity, and that of our slices file.

usage: igraph_louvain.py NETWORK SLICES
"""

import json
import random
import sys
import time

import igraph

RESOLUTION = 1 / 0.15

if __name__ == "__main__":
    with open(sys.argv[1]) as network:
        rows = [line.split() for line in network][1:]
    graph = igraph.Graph.TupleList((a, b) for a, _, b in rows).simplify(loops=False)

    times, modularities = [], []
    for seed in range(5):
        random.seed(seed)
        start = time.perf_counter()
        found = graph.community_multilevel(resolution=RESOLUTION)
        times.append(1000 * (time.perf_counter() - start))
        modularities.append(graph.modularity(found.membership, resolution=RESOLUTION))

    # The file leaves out communities under 10 genes. Counting their genes as singletons can only
    # lower our figure.
    with open(sys.argv[2]) as slices:
        lists = [line.strip("[]\n").split(", ") for line in slices if line.startswith("[")]
    slice_of = {gene: number for number, genes in enumerate(lists) for gene in genes}
    ours = [slice_of.get(node["name"], len(lists) + node.index) for node in graph.vs]
    numbers = {label: number for number, label in enumerate(set(ours))}
    modularity = graph.modularity([numbers[label] for label in ours], resolution=RESOLUTION)
    print(json.dumps({"times": times, "theirs": modularities, "ours": modularity}))
