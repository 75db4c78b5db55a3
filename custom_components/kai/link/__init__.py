"""How a stick is reached."""
