"""A person's list of their own games."""
