"""The parts of tools/bench_cluster.py. They need only the standard library."""
