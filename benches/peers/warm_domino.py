"""Prints the wall time, in ms, of one warm run of the authors' DOMINO on each gene file.

usage: warm_domino.py NETWORK SLICES GENES...
"""

import contextlib
import io
import json
import sys
import time

import src.constants
from src.core.domino import main


def timed(genes: str, network: str, slices: str) -> float:
    start = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()):
        main(genes, network, slices)
    return 1000 * (time.perf_counter() - start)


if __name__ == "__main__":
    network, slices, *gene_files = sys.argv[1:]
    src.constants.N_OF_THREADS = 1
    src.constants.USE_CACHE = True
    timed(gene_files[0], network, slices)
    print(json.dumps([timed(genes, network, slices) for genes in gene_files]))
