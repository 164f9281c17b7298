"""The course, an exercise's page, and what that page asks for."""
