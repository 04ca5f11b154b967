"""One folder for each thing that people can do. bot/wiring.py builds them all."""
