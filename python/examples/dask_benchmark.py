"""Benchmarks a folder on a Dask cluster. Give Client the address of yours."""

import sys

import topoprint as tp
from distributed import Client

if __name__ == "__main__":
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        print(tp.benchmark(sys.argv[1], methods="vortex", executor=client.get_executor()))
