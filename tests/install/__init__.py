"""Kai as it is released, installed and built outside the checkout."""
