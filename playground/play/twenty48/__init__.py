"""2048 on the site."""
