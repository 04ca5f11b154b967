"""The database, the threads, languages and servers' settings. It knows of no game."""
