"""Telling the services in EMPEROR_ANNOUNCE of races and events, through Apprise."""
