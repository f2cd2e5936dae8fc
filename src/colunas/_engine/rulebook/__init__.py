"""One module for each part of the rules page. The contributors' page maps them.

For each kind of action, ``list_…`` gives the legal ones, ``check_…`` gives the refusal or None,
and a function named after the deed carries it out.
"""
