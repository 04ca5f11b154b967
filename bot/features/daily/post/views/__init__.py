"""What is shown of a server's results. It holds counts and names, and never a guess."""
