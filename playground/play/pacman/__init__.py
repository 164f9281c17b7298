"""Ms. Pac-Man on the site: its pages, and the runner that keeps its 25 ticks a second."""
