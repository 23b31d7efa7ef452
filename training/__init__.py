"""`python -m training`: learn the expert's weights by self-play."""

import os

# Each process keeps to one core, which also keeps the order of additions the same in every run.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
