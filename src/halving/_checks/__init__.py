"""What the whole package shares: checks on what a reader passes in, and the messages that answer them."""
