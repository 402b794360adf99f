"""A reader's file as a Board or a WordList: bytes to `text` or a `workbook`, to `rows`, to `boards` or `words`."""
