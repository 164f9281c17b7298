"""The web site and the `playground` command."""
