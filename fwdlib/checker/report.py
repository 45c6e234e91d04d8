"""What `check` returns, as text and as HTML."""

import re


class Report:
    """The result of a check. It is true when the function passed.

    `mistake` is the name of what went wrong, or None. `message` is the `summary` (the cause, in
    words) followed by the `evidence` (the place, the input, and expected beside found).
    """

    def __init__(
        self, exercise: str, passed: bool, mistake: str | None, summary: str, evidence: str = ""
    ) -> None:
        self.exercise = exercise
        self.passed = passed
        self.mistake = mistake
        self.summary = summary
        self.evidence = evidence
        self.message = f"{summary}\n\n{evidence}".strip()

    def __bool__(self) -> bool:
        return self.passed

    def _title(self) -> str:
        if self.passed:
            return "Passed"
        return f"{self.exercise} is not right yet" + (f": {self.mistake}" if self.mistake else "")

    def __repr__(self) -> str:
        return f"{self._title()}. {self.message}"

    def _repr_html_(self) -> str:
        from html import escape

        summary = re.sub("`([^`]+)`", r"<code>\1</code>", escape(self.summary))
        evidence = f"<pre>{escape(self.evidence)}</pre>" if self.evidence else ""
        return (
            f'<div class="fwd-report fwd-{"passed" if self.passed else "failed"}">'
            f"<p><strong>{escape(self._title())}.</strong> {summary}</p>{evidence}</div>"
        )
