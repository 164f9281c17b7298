"""Several server processes as one site: each room or game has one owner, and the others relay."""
