import os
from pathlib import Path

# Tests run side by side, and NumPy's threads would fight over the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

ROOT = Path(__file__).resolve().parent.parent
