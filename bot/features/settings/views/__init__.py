"""Panels whose menus take effect at once."""
