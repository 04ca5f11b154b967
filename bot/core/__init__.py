"""The database, the threads, languages and settings. It knows of no game."""
