"""The maintenance notice: turning it on and off, and carrying on with what has waited for it."""
