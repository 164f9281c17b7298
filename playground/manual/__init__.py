"""The manual in the site: the README and docs/, as pages."""
