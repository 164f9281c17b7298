"""The rules as Numba kernels. They change a record of play in place."""
