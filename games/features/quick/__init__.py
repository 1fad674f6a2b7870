"""The quick race: one button, and a sprint with whoever else has just pressed it."""
