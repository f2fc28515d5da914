"""What makes a result a table to pandas, Polars, DuckDB and a notebook."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

from acmotion.export import arrow
from acmotion.export.html_table import first_rows
from acmotion.export.schema import Batch, Schema
from acmotion.support.extras import needed


class Tabular(ABC):
    @abstractmethod
    def _table(self) -> tuple[Schema, Iterator[Batch]]:
        """Begin afresh. Leave the work to the iterator, as a caller may want only the schema."""

    def to_arrow(self) -> Any:
        """Return a `pyarrow.Table`, with the columns of the CSV and Parquet formats."""
        return arrow.to_arrow(*self._table())

    def to_pandas(self) -> Any:
        """Return a `pandas.DataFrame`, with the columns of `to_arrow()`."""
        needed("pandas", "to_pandas() needs pandas: `pip install pandas`, or the notebook extra.")
        return self.to_arrow().to_pandas()

    def __arrow_c_schema__(self) -> object:
        return arrow.arrow_schema(self._table()[0]).__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return arrow.batch_reader(*self._table()).__arrow_c_stream__(requested_schema)

    def _repr_html_(self) -> str:
        return first_rows(*self._table())
