"""The ``leewave`` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Run the command on this process's arguments, and return its exit code."""
    # Python's own handler would only act once the command had returned. A background job
    # has none, and goes on ignoring Ctrl-C.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["leewave", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
