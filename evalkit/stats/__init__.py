"""Small, pure statistics."""
