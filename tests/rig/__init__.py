"""A real Home Assistant, real speech servers and the host firmware, as processes."""
