"""Several server processes as one site: each room or game has one owner, which holds its lease."""
