"""Rooms, seats, activities and standings. It knows games only through `playground.live`."""
