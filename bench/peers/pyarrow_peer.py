"""Usage: pyarrow_peer.py write DATASET OUTPUT | read DATASET

write: loads the dataset into Arrow arrays, then writes it with the same encodings and zstd. Prints the microseconds
that the writing alone took.
read: reads every table.
"""

import sys
import time
from pathlib import Path

import pyarrow.parquet as pq


def write(dataset: Path, output: Path) -> None:
    output.mkdir(exist_ok=True)
    seconds = 0.0
    for number, path in enumerate(sorted(dataset.glob("*/*.parquet"))):
        file = pq.ParquetFile(path)
        table = file.read()
        columns = [file.metadata.row_group(0).column(i) for i in range(table.num_columns)] if table.num_rows else []
        delta = [column.path_in_schema for column in columns if "DELTA_BINARY_PACKED" in column.encodings]
        dictionary = [name for name in table.column_names if name not in delta]
        text = [field.name for field in table.schema if field.type == "string"]
        table = pq.read_table(path, read_dictionary=text)
        start = time.perf_counter()
        pq.write_table(
            table,
            output / f"{number}.parquet",
            compression="zstd",
            compression_level=1,
            use_dictionary=dictionary,
            column_encoding=dict.fromkeys(delta, "DELTA_BINARY_PACKED"),
            store_schema=False,
        )
        seconds += time.perf_counter() - start
    print(round(seconds * 1e6))


def read(dataset: Path) -> None:
    print(sum(pq.ParquetFile(path).read().num_rows for path in dataset.glob("*/*.parquet")))


if __name__ == "__main__":
    {"write": write, "read": read}[sys.argv[1]](*map(Path, sys.argv[2:]))
