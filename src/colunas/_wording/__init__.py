"""The English that values carry or print. It is kept apart so that the model holds only values.

It cannot live in `_display`, which loads on first use and depends on the engine.
"""
