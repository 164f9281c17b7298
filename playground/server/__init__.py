"""Puts the apps together and serves them: settings, routes, start-up and the home page."""
