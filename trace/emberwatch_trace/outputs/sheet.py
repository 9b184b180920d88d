"""The matrix as CSV: a row for each link, and one for each requirement or test that has none."""

import csv
from io import StringIO

from ..evidence.results import printable
from ..matrix import CaseRow, ItemRow, Matrix, graded

_ITEM_COLUMNS = ("hazards", "safety_requirements", "requirement", "title", "status", "verdict", "grade")
_TEST_COLUMNS = ("test", "outcome", "detail")


def matrix_csv(matrix: Matrix) -> bytes:
    rows = [[*_ITEM_COLUMNS, *_TEST_COLUMNS]]
    for item in matrix.requirements.values():
        tests = [_test_cells(matrix.tests[test]) for test in item.tests] or [[""] * len(_TEST_COLUMNS)]
        rows += [_item_cells(item) + cells for cells in tests]
    unlinked = (test for test in matrix.tests.values() if not test.requirements)
    rows += [[""] * len(_ITEM_COLUMNS) + _test_cells(test) for test in unlinked]
    stream = StringIO()
    csv.writer(stream).writerows([_as_text(cell) for cell in row] for row in rows)
    return stream.getvalue().encode("utf-8-sig")  # without the mark, Excel reads it in a local code page


def _item_cells(item: ItemRow) -> list[str]:
    above = " ".join(item.hazards), " ".join(item.safety_requirements)
    return [
        *above,
        item.id,
        item.title,
        graded(item.status, *item.grades),
        item.verdict or "",
        item.grade or "",
    ]


def _test_cells(test: CaseRow) -> list[str]:
    return [test.id, test.outcome, test.detail]


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
