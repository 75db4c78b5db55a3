"""Tests of the Gemini Live brain, through the real SDK."""
