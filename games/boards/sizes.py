"""The boards on offer. The largest is the default. Pages import this, so it loads no kernels."""

SIZES: dict[str, tuple[int, ...]] = {"othello": (6, 8), "hex": (5, 7, 9, 11), "go": (5, 7, 9)}
