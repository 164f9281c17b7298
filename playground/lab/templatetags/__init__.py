"""Tags for the lab's templates."""
