"""What the package raises, beside ValueError for a bad argument and TimeoutError."""

from __future__ import annotations

from typing import Any, Mapping


class Error(Exception):
    """A failure, with the server's `code` and `message`.

    `path` names the value at fault, and `index` the command of a batch, where there is one.
    """

    def __init__(
        self, code: str, message: str, path: str | None = None, index: int | None = None
    ) -> None:
        self.code = code
        self.message = message
        self.path = path
        self.index = index

    def __str__(self) -> str:
        return f"{self.message} ({self.code})"


class Unreachable(Error):
    """No answer came from Sluice. A change may have been applied: retry it with its `key`."""

    def __init__(self, message: str) -> None:
        super().__init__("unreachable", message)


class Gap(Error):
    """The server lacks the events that followed `after`. The first that it has is `next`."""

    def __init__(self, after: int, next: int) -> None:
        super().__init__("gap", f"the events after {after} are not kept, and the next is {next}")
        self.after = after
        self.next = next


def error_of(failure: Mapping[str, Any]) -> Error:
    error = failure["error"]
    return Error(error["code"], error["message"], error.get("path"), failure.get("index"))
