"""Run as each Python process of the tests starts. It spares a third of the time of a short one."""

import atexit
import gc
import sys

gc.set_threshold(50_000)  # at the usual 700, Python searches torch's objects again and again
atexit.register(gc.freeze)  # and once more at the end
sys.modules.setdefault("rfc3987_syntax", None)  # generator/__init__.py says why
