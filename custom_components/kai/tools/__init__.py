"""What Kai can do, and the guard that stands before it."""
