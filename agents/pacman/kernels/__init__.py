"""The search and the baselines as Numba kernels."""
