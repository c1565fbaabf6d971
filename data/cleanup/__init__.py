"""Deleting a person's data, or a departed server's."""
