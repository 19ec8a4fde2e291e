"""From a file's bytes to its rows of text: the table alone, and all of one width."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain, islice

from nn.data import cells
from nn.data.tables.formats import rows_of
from nn.data.tables.layout import Layout, find_layout
from nn.data.tables.options import Options, lines_text, spans_in
from nn.data.tables.table import Block, Preview, Row, Rows, TableError, check_size
from nn.data.text import excerpt

SUMMING_UP = "summing up the rows above"
_SAMPLE_ROWS = 200
_FIRST_SHOWN, _DATA_SHOWN, _LAST_SHOWN = 40, 4, 2


class Body:
    """Iterate once, for the rows. `notes` and `preview` are complete after that.

    With `every_row`, nothing below the names is left out unless `options` say so, and a row of the
    wrong length is no error.
    """

    def __init__(
        self,
        data: bytes | Rows,
        options: Options,
        every_row: bool = False,
        subtotals: Collection[int] = (),
    ) -> None:
        self.source = source = data if isinstance(data, Rows) else rows_of(data, options)
        self._options, self._every_row, self._subtotals = options, every_row, subtotals
        self._skipped = defaultdict[str, list[int]](list)  # lines, by the reason
        self._short_rows = 0
        self.lengths: dict[int, int] = {}  # with `every_row`, of those that do not fit, by line
        self._first: list[Row] = []
        self._last = deque[Row](maxlen=_LAST_SHOWN)
        self._gaps: list[tuple[int, int]] = []  # the line and the length of each empty row
        self._fault: TableError | None = None  # held back, so that there is a preview to show
        self._rows = self._written()
        self.sample: list[Row] = []
        try:
            self.sample.extend(islice(self._rows, _SAMPLE_ROWS))
        except TableError as error:
            self._fault = error
        check_size(1, max((len(row) for _, row in self.sample), default=0))
        if source.names:
            self.layout = Layout(len(source.names), source.names, range(0), 0, source.target)
        elif self.sample:
            may_skip = options.skip is None
            self.layout = find_layout(self.sample, source.is_sheet, options.header, may_skip)
        elif self._first:
            self.layout = Layout(1, None, range(0), 0)
            self._fault = self._fault or TableError("All of its lines are skipped.")
        else:
            raise self._fault or TableError("It is empty.")
        if every_row and self.layout.header:
            self.layout = self.layout._replace(start=self.layout.header.stop)
        for index, (line, _) in enumerate(self.sample[: self.layout.start]):
            if index not in self.layout.header:
                self.skip(line, "above the data")

    def skip(self, line: int, why: str) -> None:
        self._skipped[why].append(line)

    @property
    def titles(self) -> list[tuple[str, str]]:
        """Each column's name, and a title that is never empty or repeated."""
        given, taken, found = self.layout.names or [], set[str](), []
        for index in range(self.layout.width):
            name = cells.tidy(given[index]) if index < len(given) else ""
            title = " ".join(name.split()) or f"column {index + 1}"
            while cells.key(title) in taken:
                title += f" ({index + 1})"
            taken.add(cells.key(title))
            found.append((name if given else title, title))
        return found

    @property
    def notes(self) -> list[str]:
        notes = []
        for why, lines in sorted(self._skipped.items(), key=lambda pair: -len(pair[1])):
            listed = excerpt(lines_text(lines), 24)
            if len(lines) == 1:
                notes.append(f"Skipped line {listed}, {why}.")
            else:
                notes.append(f"Skipped {len(lines):,} lines ({listed}), {why}.")
        if len(self.layout.header) > 1 and self._options.header is None:
            notes.append(f"Lines {lines_text(self._header_lines)} together make the names.")
        if self._short_rows:
            rows = "One row ends" if self._short_rows == 1 else f"{self._short_rows:,} rows end"
            notes.append(f"{rows} early, and the cells after that count as missing.")
        return [*notes, *self.source.notes]

    def preview(self, decimal: str | None) -> Preview:
        options, layout, source = self._options, self.layout, self.source
        guessed = lines_text(chain(*self._skipped.values()))
        decided = replace(
            source.decided,
            decimal=decimal,
            header=None if source.names else len(layout.header),
            skip=guessed if options.skip is None else options.skip,
            missing=options.missing,
            usual_missing=options.usual_missing,
        )
        shown = self.sample[: layout.start + _DATA_SHOWN]
        first = [row for row in self._first if not shown or row[0] <= shown[-1][0]]
        last = [row for row in self._last if row[0] > first[-1][0]]
        return Preview(decided, source.sheets, first, last, self._header_lines)

    @property
    def _header_lines(self) -> tuple[int, ...]:
        header = self.layout.header
        return tuple(line for line, _ in self.sample[header.start : header.stop])

    def __iter__(self) -> Iterator[Row]:
        if self._fault:
            raise self._fault
        rows: Iterator[Row] = chain(self.sample[self.layout.start :], self._rows)
        if self._every_row:
            rows = self._with_gaps(rows)
        elif self._options.skip is None:
            rows = self._without_asides(rows)
        width = self.layout.width
        for line, row in rows:
            yield line, row if len(row) == width else self._fitted(line, row)

    def blocks(self, size: int) -> Iterator[Block]:
        """The same rows as by iterating, about `size` at a time."""
        rows, take_block = iter(self), self.source.take_block
        block = Block.of(list(islice(rows, max(size, _SAMPLE_ROWS))))  # which uses up the sample
        last_skipped = max((span.stop for span in spans_in(self._options.skip or "")), default=0)
        last_skipped = max([last_skipped, *self._subtotals])
        while len(block.lines):
            yield block
            may_hurry = block.lines[-1] > last_skipped and self.layout.width > 1
            taken = (
                take_block(size, self.layout.width, self._are_data)
                if take_block and may_hurry
                else None
            )
            self._last.extend(taken.last_rows(_LAST_SHOWN) if taken else ())
            block = taken or Block.of(list(islice(rows, size)))

    def _are_data(self, flat: list[str]) -> bool:
        """Surely so: none of their rows is empty, only a remark, or the names again."""
        width, firsts = self.layout.width, flat[:: self.layout.width]
        ends = (map(str.strip, flat[column::width]) for column in (1, width - 1))
        are_filled = ("", "") not in zip(*ends, strict=True)
        return are_filled and not any(head[0] in firsts for head in self._heads)

    @property
    def _heads(self) -> list[list[str]]:
        header = self.layout.header
        heads = [row for _, row in self.sample[header.start : header.stop]]
        return [row for row in heads if not all(map(cells.is_number, row))]

    def _written(self) -> Iterator[Row]:
        """All but the empty rows, and those that the options skip."""
        spans = sorted(spans_in(self._options.skip or ""), key=lambda span: -span.start)
        first, note_last = self._first, self._last.append
        for written in self.source.rows:
            line, row = written
            if not (row and (row[0].strip() or any(map(str.strip, row)))):
                if self._every_row:
                    self._gaps.append((line, len(row)))
                continue
            if len(first) < _FIRST_SHOWN:
                first.append(written)
            note_last(written)
            while spans and line >= spans[-1].stop:
                spans.pop()
            if spans and line in spans[-1]:
                self.skip(line, "as asked")
            else:
                yield written

    def _with_gaps(self, rows: Iterator[Row]) -> Iterator[Row]:
        """An empty row is a row too, but for those at the end and a text's blank lines."""
        width, passed = self.layout.width, 0
        top = max(self._header_lines, default=0)
        for line, row in rows:
            while passed < len(self._gaps) and self._gaps[passed][0] < line:
                gap, length = self._gaps[passed]
                if gap > top and (length > 1 or width == 1 or self.source.is_sheet):
                    yield gap, [""] * width
                passed += 1
            yield line, row

    def _without_asides(self, rows: Iterator[Row]) -> Iterator[Row]:
        heads, is_wide = self._heads, self.layout.width > 2
        for line, row in rows:
            if row in heads:
                self.skip(line, "where the names are repeated")
            elif line in self._subtotals:
                self.skip(line, SUMMING_UP)
            elif is_wide and (len(row) == 1 or not row[1]) and _is_remark(row):
                self.skip(line, "with only a remark in the first column")
            else:
                yield line, row

    def _fitted(self, line: int, row: list[str]) -> list[str]:
        width, separator = self.layout.width, self.source.decided.separator
        filled = [cell for cell in row if cell.strip()]
        if separator == "\t" and len(filled) == width:  # lined up with extra tabs
            return filled
        is_sheet, is_long = self.source.is_sheet, any(map(str.strip, row[width:]))
        is_spaced = separator in (" ", None) and not is_sheet
        is_short = len(row) < width and not is_sheet
        if self._every_row and (is_long or is_short):
            self.lengths[line] = len(row)
        elif is_long or (is_spaced and is_short):
            raise TableError(
                f"Line {line} has {len(row)} cells where the others have {width}. Put quotation "
                "marks around text that holds the separator, and write NA for a missing value."
            )
        elif is_short:
            self._short_rows += 1
        return (row + [""] * width)[:width]


def _is_remark(row: list[str]) -> bool:
    return not any(row[1:]) and (" " in row[0].strip() or row[0][:1] == "#")
