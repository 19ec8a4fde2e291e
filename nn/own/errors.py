"""An error in someone's own code, told by its line and without the library's frames."""

import re
import traceback
from types import FrameType

import numpy as np

FILE = "<your code>"  # as the page compiles it

# What an error's text has in it, and what that usually means.
_HINTS = {
    "matmul|not aligned": "In a @ b, the columns of a must match the rows of b. Is a .T missing?",
    "broadcast": "For +, −, * and /, shapes must match from the right, or be 1 there. A matrix "
    "product is @, and keepdims=True keeps a summed axis.",
    "truth value of an array": "An if tests one number, not a whole array. For a weighted sum, "
    "write w @ x and not w * x. To choose for each number, use np.where(test, a, b).",
    "only (0-dim|size-1|length-1)": "That function takes one number. NumPy's takes an array: "
    "np.exp and not math.exp.",
    "'NoneType'": "Something is None. Does a function lack its return?",
    "bitwise_xor|for \\^": "A power is ** in Python, as in x**2.",
    "invalid character": "Python's signs are those of the keyboard: * for ×, - for − and ** for ².",
    "(float|int|array)\\d*' object is not callable": "Is a * missing before a bracket?",
    "only integer scalar arrays": "np.max finds the largest of one array. For the larger of two, "
    "use np.maximum(a, b).",
    "name 'plt' is": "Begin with: import matplotlib.pyplot as plt",
    "name '(tanh|exp|log|sqrt|sin|cos|dot|mean|maximum|pi)' is": "Put np. before it, for NumPy's.",
    "ellipsis": "A ... is still waiting to be filled in.",
    "No module named": "The page has NumPy, Matplotlib, nn and the standard library.",
    "read-only": "A network never changes. Work on a .copy() of its array.",
    "recursion depth": "A function keeps calling itself.",
}


class CodeError(Exception):
    """`line` is 0 if the fault has none."""

    def __init__(self, message: str, line: int = 0, hint: str = "") -> None:
        super().__init__(message)
        self.line, self.hint = line, hint

    @property
    def sentence(self) -> str:
        place = f" at line {self.line}" if self.line else ""
        return f"Your code failed{place}: {str(self).rstrip('.')}."


class StoppedError(CodeError):
    """It was interrupted, and might never have ended."""

    @property
    def sentence(self) -> str:
        return f"Your code was stopped at line {self.line}."


def explained(error: BaseException, file: str = FILE) -> CodeError:
    """By the last line of `file` that it passed through."""
    if isinstance(error, SyntaxError) and error.filename == file:
        return CodeError(
            f"{type(error).__name__}: {error.msg}", error.lineno or 0, _hint(error.msg)
        )
    frames = traceback.walk_tb(error.__traceback__)
    frame, line = next(
        ((f, line) for f, line in reversed(list(frames)) if f.f_code.co_filename == file), (None, 0)
    )
    if isinstance(error, CodeError):
        return type(error)(str(error), error.line or line, error.hint)
    if isinstance(error, KeyboardInterrupt):
        return StoppedError("Stopped.", line)
    # This has Python's own "Did you mean".
    text = "".join(traceback.TracebackException.from_exception(error).format_exception_only())
    hint = _hint(text)
    if frame and re.search("shape|dimension|axis|truth value", text):
        hint = f"{_shapes_in(frame, line)} {hint}".strip()
    if "matmul" in text:  # NumPy's own words are about gufunc signatures
        text = "ValueError: these shapes do not fit in a matrix product"
    return CodeError(text.strip(), line, hint)


def _hint(text: str) -> str:
    return next((hint for words, hint in _HINTS.items() if re.search(words, text)), "")


def _shapes_in(frame: FrameType, line: int) -> str:
    source = traceback.FrameSummary(frame.f_code.co_filename, line, "").line or ""
    values = {**frame.f_globals, **frame.f_locals}
    arrays = [n for n in dict.fromkeys(re.findall(r"\w+", source)) if _is_array(values.get(n))]
    shapes = ", ".join(f"{name} is {values[name].shape}" for name in arrays)
    return f"Here {shapes}." if arrays else ""


def _is_array(value: object) -> bool:
    return isinstance(value, np.ndarray)
