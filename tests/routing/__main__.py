"""What scripts/eval runs."""

import asyncio
import logging
import sys

from .command import main

# Home Assistant's warnings are about the throwaway home. Kai's may explain a failure.
logging.basicConfig(level=logging.ERROR)
logging.getLogger("custom_components.kai").setLevel(logging.WARNING)
try:
    sys.exit(asyncio.run(main(sys.argv[1:])))
except KeyboardInterrupt:
    sys.exit(130)
