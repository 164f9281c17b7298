"""Load benchmarks. Each starts a server of its own on loopback, and stops by itself."""
