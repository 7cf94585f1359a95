"""For launchers that take a module: `accelerate launch -m gtl_training train CONFIG`."""

import sys

from .cli import main

if __name__ == "__main__":
    sys.exit(main())
