"""Ghosts: the games of a finished race, played again at their own pace."""
