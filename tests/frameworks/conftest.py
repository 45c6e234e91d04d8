"""These tests need PyTorch and Keras, so `make test-frameworks` runs them apart from the rest."""

import os

os.environ["KERAS_BACKEND"] = "torch"
