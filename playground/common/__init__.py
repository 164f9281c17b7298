"""What every layer may use: errors, IDs, rates, metrics, languages and paths."""
