"""Pictures of Bulls and Cows."""
