"""What a player knows: its fields, its notation, and the checks that make it a view."""
