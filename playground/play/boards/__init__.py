"""Small board games on the site. Each is a BoardKind, named in `catalog`."""
