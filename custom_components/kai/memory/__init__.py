"""What Kai keeps for its owners."""
