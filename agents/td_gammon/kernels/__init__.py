"""Kernels of the historical programs. They compile when one of those first plays or learns."""
