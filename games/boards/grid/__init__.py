"""What the games on a grid share. Their positions are records, so that kernels play many."""
