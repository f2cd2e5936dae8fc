"""The ``colunas`` command."""
