"""The routing eval, which docs/routing.md describes."""
