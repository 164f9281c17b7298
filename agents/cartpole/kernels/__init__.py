"""One trial of each learner, as Numba kernels."""
