"""Making workbooks for tests. Each function takes rows of values by sheet name, and None is an empty cell."""

from io import BytesIO

import openpyxl
import xlwt
from odf import opendocument, table, text


def xlsx(sheets, change=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    return _saved(book)


def xls(sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                if value is not None:
                    sheet.write(number, column, value)
    return _saved(book)


def ods(sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for values in rows:
            sheet.addElement(row := table.TableRow())
            for value in values or [None]:
                row.addElement(_ods_cell(value))
            row.addElement(table.TableCell(numbercolumnsrepeated=1000))
        # LibreOffice pads a formatted sheet to its full size.
        sheet.addElement(padding := table.TableRow(numberrowsrepeated=1_048_000))
        padding.addElement(table.TableCell(numbercolumnsrepeated=1024))
    return _saved(book)


def _ods_cell(value):
    if value is None:
        return table.TableCell()
    if isinstance(value, bool):
        return table.TableCell(valuetype="boolean", booleanvalue=str(value).lower())
    if not isinstance(value, str):
        return table.TableCell(valuetype="float", value=value)
    cell = table.TableCell(valuetype="string")
    cell.addElement(text.P(text=value))
    return cell


def _saved(book):
    book.save(out := BytesIO())
    return out.getvalue()
