"""The sockets. docs/architecture.md follows a move through them."""
