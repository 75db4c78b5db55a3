"""Spoken times. Nothing here knows of Home Assistant."""
