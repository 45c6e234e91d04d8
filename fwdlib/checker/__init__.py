"""Check an exercise by what it does, and name the mistake.

exercises.py says what each exercise takes, cases.py makes its inputs, trial.py runs the learner's
function on them, and faults.py gives the verdict. Only then does diagnosis.py look for a name.
"""

from collections.abc import Callable
from typing import Any

from .calling import SignatureError
from .diagnosis import diagnose
from .exercises import EXERCISES, find_exercise
from .report import Report
from .running import isolated
from .trial import Trial

__all__ = ["EXERCISES", "Report", "check"]


def check(function: Callable[..., Any], exercise: str | None = None) -> Report:
    """Try your function on inputs chosen to expose mistakes, and say what went wrong.

    The function's name tells which exercise it answers, unless you give `exercise`: `sigmoid`,
    `relu`, `softmax`, `initialize_parameters`, `dense`, `sequential`,
    `forward_propagation_single_example` or `forward_propagation_vectorized`. Each takes and
    returns what fwdlib's function of that name does, for NumPy arrays. The arguments `g`, `L`,
    `seed` and `activations` may be left out.

    The report has `.passed`, `.message` and `.mistake`: a short name, or None when the code is
    right or the fault cannot be placed. What the function prints is hidden, and a call that runs
    more than 10,000 lines is stopped as an endless loop.

    >>> import numpy as np
    >>> def relu(z):
    ...     return np.max(z, 0)
    >>> report = check(relu)
    >>> report.passed, report.mistake
    (False, 'max-for-maximum')
    """
    task = find_exercise(function, exercise)
    with isolated():
        try:
            trial = Trial(function, task)
        except SignatureError as error:
            return Report(task.name, False, None, str(error))
        if trial.failures:
            return Report(task.name, False, *diagnose(trial))
    return Report(task.name, True, None, f"`{task.name}` is right on all {len(trial.runs)} inputs.")
