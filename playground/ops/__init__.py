"""Running a site for others: logs, health, metrics, legal pages and retention."""
