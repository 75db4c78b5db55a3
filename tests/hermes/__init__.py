"""Tests of the client of Hermes, its lock-down, and reading its results."""
