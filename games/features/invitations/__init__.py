"""Invitations to a lobby, challenges to race a ghost, and the inbox in which they arrive."""
