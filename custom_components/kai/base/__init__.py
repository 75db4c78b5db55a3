"""What every other part of Kai shares."""
