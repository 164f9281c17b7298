"""Samuel’s checkers player (1959): a linear polynomial under alpha-beta."""
