"""Running the site: its folder, its server and its guards."""
