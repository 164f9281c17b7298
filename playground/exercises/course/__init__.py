"""One folder for each exercise. It holds the solution, so no browser gets its Python."""
