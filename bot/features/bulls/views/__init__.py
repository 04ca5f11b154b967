"""The messages of Bulls and Cows."""
