"""A turn, from the press to the last word."""
