"""``python -m colunas``."""

import sys

from colunas._cli.main import main

if __name__ == "__main__":
    sys.exit(main())
