"""The residual trunk in vector instructions, forwards and backwards, for a processor."""
