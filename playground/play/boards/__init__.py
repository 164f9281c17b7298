"""Small board games on the site. descriptor.py has an entry for each."""
