"""Tests of spoken times."""
