"""What runs beside a student's code, with the standard library only. Browsers get these files."""
