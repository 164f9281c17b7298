"""The search's simulations as Numba kernels."""
