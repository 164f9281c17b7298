"""The terms and the search, as Numba kernels."""
