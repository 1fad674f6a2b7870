"""Deals that the solver has proven winnable, and deals in the admin."""
