"""Places, and the sky and sea at them."""
