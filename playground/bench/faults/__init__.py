"""`playground bench faults`: a class plays on while its site is broken in every way we know."""
