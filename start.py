"""Set up the course and open it: `python start.py`. `python start.py --help` lists the rest.

This file is kept to syntax that any Python can read, so that an old one gets a clear sentence.
"""

import sys

if not (3, 11) <= tuple(sys.version_info[:2]) <= (3, 14):
    sys.stderr.write(
        "This course needs Python 3.11 to 3.14 and this is %d.%d, so install one of those "
        "from https://www.python.org/downloads/ and run start.py with it.\n" % sys.version_info[:2]
    )
    sys.exit(2)

from launcher.commands import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
