"""Each game's pages, and what the site needs to know about it."""
