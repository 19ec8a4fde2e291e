"""Saving a state and putting it back: all that Undo, Back, reload and recovery are made of."""
