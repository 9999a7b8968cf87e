"""Reads Parquet files as a script that knows nothing of Iceberg, and prints read_files checks for what it saw.

usage: read_with_pyarrow.py FOLDER NAME...
"""

import json
import pathlib
import sys

import pyarrow.parquet


def rows(tables, columns, find):
    """find gives a column's index in a file's schema, or -1 where the file lacks it."""
    for table in tables:
        indexes = [find(table.schema, column) for column in columns]
        for row in range(table.num_rows):
            yield [table.column(index)[row].as_py() if index >= 0 else None for index in indexes]


def main(folder, *names):
    tables = [pyarrow.parquet.ParquetFile(file).read() for file in sorted(pathlib.Path(folder).iterdir())]
    positions = list(range(1, len(names) + 1))
    by_name = rows(tables, names, lambda schema, name: schema.get_field_index(name))
    by_position = rows(tables, positions, lambda schema, position: position - 1 if position <= len(schema) else -1)
    checks = [
        {"by": "name", "columns": names, "rows": list(by_name)},
        {"by": "position", "columns": positions, "rows": list(by_position)},
    ]
    print(json.dumps(checks))


if __name__ == "__main__":
    main(*sys.argv[1:])
