"""The DM that warns someone before their streak ends."""
