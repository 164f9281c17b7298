"""2048 for Gymnasium, one game or many at a time, on the same kernels."""
