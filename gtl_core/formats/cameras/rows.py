"""Tables of numbers, as programs write them and as spreadsheets save them again."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ... import limits
from ...errors import InputError
from ...host import cancellable

MAX_LINES = 4 * limits.MAX_FRAMES  # leaves room for comments and blank rows
MAX_ROW_LENGTH = 4000  # characters
MAX_COLUMNS = 32
MAX_TITLES = 100  # lines of words above or below a table
FEWEST_NUMBERS = 4  # among words; a line with fewer, above the table, is a title
NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)
COMMENT = re.compile(r"\s(#(?![A-Z/0]+[!?]|N/A)|//).*")
SPREADSHEET_ERROR = re.compile(r'"?#([A-Z/0]+[!?]|N/A)')
REMARK = re.compile(r"(?!(nan|inf|infinity)$)[^\W\d]{2}", re.IGNORECASE)
COMMA_BETWEEN_CELLS = re.compile(r",\s|\s,(?!\d)")


@dataclass(frozen=True)
class Rows:
    name: str
    values: np.ndarray  # (rows, columns)
    lines: list[int]  # each row's line in the file, from 1
    header: list[str]  # the words just above the table, in lower case

    @property
    def columns(self) -> int:
        return self.values.shape[1]

    def place(self, row: int) -> str:
        return f"{self.name}, line {self.lines[row]}"

    def refuse(self, bad: np.ndarray, problem: str) -> None:
        if bad.any():
            raise InputError(f"{self.place(int(bad.argmax()))}: {problem}")

    def require(self, columns: Sequence[int], layout: str) -> None:
        if self.columns not in columns:
            raise InputError(f"{self.place(0)} has {self.columns} numbers. This format needs: {layout}.")

    def ordered_as(self, names: Sequence[str]) -> np.ndarray:
        """The values with columns in this order, where the header names them. The first name may be any other."""
        header, wanted = self.header[: self.columns], names[1 : self.columns]
        others = [word for word in header if word not in wanted]
        if len(others) != 1 or not set(wanted) <= set(header) or len(header) != self.columns:
            return self.values
        return self.values[:, [header.index(word) for word in (*others, *wanted)]]


def numbered_lines(text: str, name: str) -> Iterator[tuple[int, str]]:
    """The lines that hold more than separators, each with its number from 1."""
    if text.count("\n") > MAX_LINES:
        raise InputError(f"{name} has over {MAX_LINES:,} lines. Cut it to at most {limits.MAX_FRAMES:,} poses.")
    for number, line in enumerate(cancellable(text.split("\n")), 1):
        if line.strip(" \t,;|\"'`\x1a\xa0"):
            yield number, line.strip()


def is_comment(line: str) -> bool:
    return line.lstrip("\"'").startswith(("#", "//", "%")) and not SPREADSHEET_ERROR.match(line)


def split_cells(line: str) -> list[str]:
    """Cells parted by spaces, tabs, semicolons or bars, or else by commas. A comma left in a cell is a decimal one."""
    line = COMMENT.sub("", line[:MAX_ROW_LENGTH]).replace("−", "-").strip(" \t,;")
    if '"' in line and not re.search(r'[;\t|]|" +"', line):
        return " ".join(next(csv.reader([line], skipinitialspace=True))).split()
    cells = re.sub(r"[;|\"']", " ", line).split()
    if line.count(",") > len(cells) or COMMA_BETWEEN_CELLS.search(line):
        return " ".join(cells).replace(",", " ").split()
    return cells


def count_numbers(cells: Sequence[str]) -> int:
    return sum(NUMBER.fullmatch(cell) is not None for cell in cells)


def to_numbers(cells: Sequence[str], place: str) -> list[float]:
    for cell in cells:
        if not NUMBER.fullmatch(cell) or not math.isfinite(float(cell.replace(",", "."))):
            raise InputError(
                f"{place}: {cell[:40]!r} is not a plain, finite number. Write it like -1234.5, or remove the line."
            )
    if (comma := next((cell for cell in cells if "," in cell), None)) and any("." in cell for cell in cells):
        raise InputError(
            f"{place}: {comma[:40]!r} is ambiguous, as the line also has decimal points. "
            "Use one decimal mark, and no thousands separators."
        )
    return [float(cell.replace(",", ".")) for cell in cells]


def _is_row(cells: Sequence[str]) -> bool:
    numbers = count_numbers(cells)
    return numbers >= max(FEWEST_NUMBERS, len(cells) / 2) or numbers == len(cells) == 3


def _before_remark(cells: list[str]) -> list[str]:
    """A row without the words that a person added at its end."""
    end = next((at for at, cell in enumerate(cells) if REMARK.match(cell)), len(cells))
    return cells[:end] if end >= FEWEST_NUMBERS else cells


def _row(line: str, place: str) -> list[float]:
    if len(cells := _before_remark(split_cells(line))) > MAX_COLUMNS:
        raise InputError(f"{place} has over {MAX_COLUMNS} values, which fits no camera format. Give one pose a line.")
    return to_numbers(cells, place)


def _without_words(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """From the first row of numbers to the last."""
    first = next((at for at, (_, line) in enumerate(lines[:MAX_TITLES]) if _is_row(split_cells(line))), len(lines))
    body = lines[first:]
    for _ in range(MAX_TITLES):
        if body and REMARK.match(body[-1][1].lstrip("\"'")) and not _is_row(split_cells(body[-1][1])):
            body.pop()
    return body


def parse_rows(text: str, name: str) -> Rows:
    """The table in `text`, without the titles above it, the words below it, comments and blank rows."""
    lines = list(numbered_lines(text, name))
    if not (body := _without_words([(number, line) for number, line in lines if not is_comment(line)])):
        return Rows(name, np.empty((0, 0)), [], [])
    check_count(len(body), name)
    values = [_row(line, f"{name}, line {number}") for number, line in cancellable(body)]
    numbers = [number for number, _ in body]
    _check_even([len(row) for row in values], numbers, name)
    above = [line for number, line in lines if number < numbers[0]]
    header = split_cells(above[-1].replace("#", "").lstrip("/% ").lower()) if above else []
    return Rows(name, np.array(values), numbers, [re.sub(r"[\W_]", "", word) for word in header])


def check_count(poses: int, name: str) -> None:
    if not 1 <= poses <= limits.MAX_FRAMES:
        raise InputError(f"{name} has {poses:,} poses. Give a file with 1 to {limits.MAX_FRAMES:,}.")


def _check_even(lengths: list[int], lines: list[int], name: str) -> None:
    usual = Counter(lengths).most_common(1)[0][0]
    for length, line in zip(lengths, lines, strict=True):
        if length != usual:
            cause = "The file is cut short" if line == lines[-1] and length < usual else "A value is missing or extra"
            raise InputError(
                f"{name}, line {line} has {length} numbers, but the other lines have {usual}. "
                f"{cause}: correct or remove that line."
            )
