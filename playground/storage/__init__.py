"""Files that all processes share, and the move from SQLite to PostgreSQL."""
