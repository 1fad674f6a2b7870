"""The big screen: a race and its rematches, for a room or a stream, with no hand on it."""
