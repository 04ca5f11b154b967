"""What every game in a channel shares. It knows nothing of Discord."""
