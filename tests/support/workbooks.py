"""Small xlsx workbooks, made in memory."""

import io
import zipfile

import openpyxl


def workbook(adjust=None, **sheets):
    """Return a workbook's bytes, given each sheet's rows. `adjust` is called with each sheet."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([cell or None for cell in row])
        if adjust:
            adjust(sheet)
    book.save(file)
    return file.getvalue()


def rewritten(data, old, new):
    """Return a workbook with some of its XML replaced, as another program might have written it."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as target:
        parts = {name: source.read(name).decode() for name in source.namelist()}
        assert any(old in xml for xml in parts.values())
        for name, xml in parts.items():
            target.writestr(name, xml.replace(old, new))
    return file.getvalue()
