"""A script that reads a workbook from standard input and prints its cells as JSON.

calamine allocates a sheet's whole rectangle, and aborts the process if that fails: one stray cell far from the rest
can ask for 3 GB. So it runs in a process of its own, under a memory limit, and imports nothing from the bot.
"""

import json
import sys
from collections.abc import Sequence
from io import BytesIO

EXIT_UNREADABLE, EXIT_PASSWORD, EXIT_TOO_LARGE = 10, 11, 12
MAX_MEMORY = 160 * 2**20
MAX_CELLS = 200_000
MAX_OUTPUT = 10 * 2**20


def main() -> int:
    from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError, SheetVisibleEnum

    def text_of(cell: object) -> str:
        if isinstance(cell, CellError):
            return cell.value
        return f"{cell:.15g}" if isinstance(cell, float) else str(cell).strip()  # the 15 digits that Excel shows

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    sheets, filled = [], 0
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
        for about in sorted(workbook.sheets_metadata, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible):
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            rows: list[tuple[int, dict[int, str]]] = []
            grid: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            for number, row in enumerate(grid, 1):
                if cells := {at: text for at, cell in enumerate(row) if cell != "" and (text := text_of(cell))}:
                    rows.append((number, cells))
                    filled += len(cells)
                if filled > MAX_CELLS:
                    return EXIT_TOO_LARGE
            sheets.append({"name": about.name, "rows": rows})
    except PasswordError:
        return EXIT_PASSWORD
    except MemoryError:
        return EXIT_TOO_LARGE
    except (CalamineError, OSError) as error:
        return EXIT_TOO_LARGE if "limit exceeded" in str(error) else EXIT_UNREADABLE
    output = json.dumps(sheets, ensure_ascii=False).encode()
    if len(output) > MAX_OUTPUT:
        return EXIT_TOO_LARGE
    sys.stdout.buffer.write(output)
    return 0


if __name__ == "__main__":
    sys.exit(main())
