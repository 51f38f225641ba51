"""The one reader of users' tables: delimited text and workbooks, with or without a title and a header."""

from .options import Column, TableOptions, add_table_arguments
from .table import Row, Table, read_table

__all__ = ["Column", "Row", "Table", "TableOptions", "add_table_arguments", "read_table"]
