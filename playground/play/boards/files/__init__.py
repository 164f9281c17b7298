"""One-file games on the site. Nothing here knows any one of them."""
