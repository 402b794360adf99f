"""Read a reader's own file as a Board or a WordList. docs/formats.md states the rules.

A file takes one path:

    bytes to text      text.py
    text to rows       rows.py, or workbook.py for xlsx and records.py for JSON
    rows to columns    boards.py for a board; lines.py, word_rows.py and word_columns.py for a word list
    to a Board         table.py, which asks kinds.py what each column is, and questions.py for its questions
    or to a WordList   words.py

Where a file could mean two things, no step chooses. doubts.py gathers the doubts, and form.py words the refusal.
"""
