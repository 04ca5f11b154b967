"""What Bulls and Cows makes of plain text in a DM."""
