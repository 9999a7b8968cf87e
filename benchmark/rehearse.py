"""Times `fieldproof rehearse` as a migration and its tables grow tenfold, on the warm local stack.

python3 benchmark/rehearse.py [statements] [tables] [columns] [deletes] [footers] [strings] [scan] [history] [writers]
    [dbt] [--runs N]
"""

import argparse
import json
import secrets
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from uuid import uuid4

from timing import Row, Side, medians, print_table, timed

FIELDPROOF = str(Path(__file__).resolve().parent.parent / "fieldproof")


@dataclass(frozen=True)
class Lake:
    """A schema of the benchmark's own on the local stack."""

    fieldproof: str
    folder: Path
    schema: str

    def run(self, statements: Sequence[str]) -> float:
        scenario = self.folder / "set-up.yaml"
        steps = [{"sql": sql} for sql in statements]
        scenario.write_text(json.dumps({"steps": steps}))
        return timed(
            [
                self.fieldproof,
                "run",
                str(scenario),
                "--target=local",
                "--allow-outside-writes",
                "--no-cross-check",
                f"--out={self.folder}/out",
                f"--report={self.folder}/report.md",
            ]
        ).seconds

    def rehearsal(self, statements: Sequence[str], *flags: str, heap: str = "") -> Side:
        file = self.folder / f"{secrets.token_hex(4)}.sql"
        file.write_text(";\n".join(statements))
        command = [
            self.fieldproof,
            "rehearse",
            str(file),
            "--target=local",
            f"--schema={self.schema}",
            "--consumers=by_id,sql",
            "--strict",
            *flags,
        ]
        return lambda: timed(command, {"FIELDPROOF_JAVA_OPTS": f"-Xmx{heap}"} if heap else {}).seconds


def statement_rows(lake: Lake, runs: int) -> Iterator[Row]:
    lake.run([f"CREATE TABLE {lake.schema}.long AS SELECT k FROM UNNEST(sequence(1, 100)) t(k)"])
    adds = [f"ALTER TABLE long ADD COLUMN c{i} integer" for i in range(100)]
    yield "100 added columns", "10", *medians(runs, lake.rehearsal(adds), lake.rehearsal(adds[:10])), 12
    fills = [sql for i in range(50) for sql in (adds[i], f"UPDATE long SET c{i} = k")]
    yield (
        "50 added columns, each with a backfill",
        "5",
        *medians(runs, lake.rehearsal(fills), lake.rehearsal(fills[:10])),
        None,
    )


def table_rows(lake: Lake, runs: int) -> Iterator[Row]:
    lake.run([f"CREATE TABLE {lake.schema}.t{i} AS SELECT {i} AS k" for i in range(50)])
    adds = [f"ALTER TABLE t{i} ADD COLUMN c integer" for i in range(50)]
    yield "a column added to 50 tables", "to 5", *medians(runs, lake.rehearsal(adds), lake.rehearsal(adds[:5])), 12


def column_rows(lake: Lake, runs: int) -> Iterator[Row]:
    def change(width: int) -> Side:
        columns = ", ".join(f"k + {i} AS c{i}" for i in range(width))
        lake.run([f"CREATE TABLE {lake.schema}.wide{width} AS SELECT {columns} FROM (VALUES 1, 2, 3) t(k)"])
        return lake.rehearsal([f"ALTER TABLE wide{width} ALTER COLUMN c1 SET DATA TYPE bigint"])

    yield "one change among 2,000 columns", "among 200", *medians(runs, change(2_000), change(200)), 6


def delete_rows(lake: Lake, runs: int) -> Iterator[Row]:
    numbers = "SELECT k FROM TABLE(sequence(1, 4000000)) t(k)"
    lake.run(
        [
            f"CREATE TABLE {lake.schema}.thinned WITH (format_version = 2) AS {numbers}",
            f"DELETE FROM {lake.schema}.thinned WHERE k % 2 = 0",
        ]
    )
    change = ["ALTER TABLE thinned ADD COLUMN c integer"]
    yield (
        "a table with 2,000,000 position deletes, copied whole in a 512 MB heap",
        "sampled",
        *medians(runs, lake.rehearsal(change, "--copy-rows=2000000", heap="512m"), lake.rehearsal(change, heap="512m")),
        None,
    )


def footer_rows(lake: Lake, runs: int) -> Iterator[Row]:
    def change(footers: int) -> Side:
        table = f"{lake.schema}.footers{footers}"
        statements = [f"CREATE TABLE {table} (k integer, n integer)"]
        for i in range(footers):
            statements += [
                f"ALTER TABLE {table} ADD COLUMN extra integer",
                f"INSERT INTO {table} VALUES ({i}, {i}, {i})",
                f"ALTER TABLE {table} DROP COLUMN extra",
            ]
        lake.run(statements)
        return lake.rehearsal([f"ALTER TABLE {table} ALTER COLUMN k SET DATA TYPE bigint", f"UPDATE {table} SET n = n"])

    yield "a widening and an update, on 300 footer schemas", "on 30", *medians(runs, change(300), change(30)), 12


def string_rows(lake: Lake, runs: int) -> Iterator[Row]:
    def change(table: str, text: str) -> Side:
        lake.run([f"CREATE TABLE {lake.schema}.{table} AS SELECT k, {text} AS s FROM TABLE(sequence(1, 5000)) t(k)"])
        return lake.rehearsal([f"ALTER TABLE {table} ADD COLUMN c integer"], heap="512m")

    noise = "array_join(transform(sequence(1, 1163), i -> to_base64(sha512(to_big_endian_64(k * 10000 + i)))), '')"
    yield (
        "5,000 random strings of 100 KB, in a 512 MB heap",
        "strings that compress well",
        *medians(runs, change("noise", noise), change("padding", "rpad(CAST(k AS varchar), 100000, 'x')")),
        None,
    )


def scan_rows(lake: Lake, runs: int) -> Iterator[Row]:
    def create(table: str, count: int) -> list[str]:
        name = f"{lake.schema}.{table}"
        columns = "k AS id, DATE '2026-01-01' + k % 30 * INTERVAL '1' DAY AS day, k * 7919 % 100000 AS amount"
        return [
            f"CREATE TABLE {name} WITH (partitioning = ARRAY['day']) AS SELECT {columns},"
            f" CAST(k % 500 AS varchar) AS build FROM TABLE(sequence(1, {count})) t(k)"
        ]

    def retype(table: str) -> list[str]:
        name = f"{lake.schema}.{table}"
        return [
            f"ALTER TABLE {name} ADD COLUMN build_new integer",
            f"UPDATE {name} SET build_new = CAST(build AS integer)",
            f"ALTER TABLE {name} EXECUTE optimize",
            f"ALTER TABLE {name} DROP COLUMN build",
            f"ALTER TABLE {name} RENAME COLUMN build_new TO build",
        ]

    def rehearsal(table: str, count: int) -> Side:
        name = f"{lake.schema}.{table}"
        views = [
            f"CREATE VIEW {name}_builds AS SELECT CAST(build AS integer) AS major, count(*) AS n FROM {name} GROUP BY 1",
            f"CREATE VIEW {name}_recent AS SELECT id, amount FROM {name} WHERE CAST(build AS integer) > 250",
        ]
        lake.run(create(table, count) + views)
        return lake.rehearsal(retype(table), "--scan-source", heap="512m")

    def real() -> float:
        table = f"real_{secrets.token_hex(4)}"
        lake.run(create(table, 10_000_000))
        seconds = lake.run(retype(table))
        lake.run([f"DROP TABLE {lake.schema}.{table}"])
        return seconds

    large, small = rehearsal("large", 10_000_000), rehearsal("small", 1_000_000)
    work = "a change of type on 10,000,000 rows with two views, with `--scan-source` in a 512 MB heap"
    yield work, "applying it", *medians(runs, large, real), 2
    yield "the same", "1,000,000 rows", *medians(runs, large, small), 11


def history_rows(lake: Lake, runs: int) -> Iterator[Row]:
    """Trino would take an hour to commit 5,000 times, so the older snapshots repeat the last one's manifest list."""
    from pyarrow import fs

    stack = json.loads(timed([lake.fieldproof, "stack", "status", "--format=json"]).out)
    store = fs.S3FileSystem(
        access_key=stack["s3_access_key"],
        secret_key=stack["s3_secret_key"],
        region=stack["s3_region"],
        endpoint_override=stack["s3_endpoint"],
    )

    def change(snapshots: int) -> Side:
        table = f"history{snapshots}"
        folder = f"lake/warehouse/{lake.schema}-{table}"
        rows = "SELECT k FROM UNNEST(sequence(1, 1000)) t(k)"
        lake.run([f"CREATE TABLE {lake.schema}.{table} WITH (location = 's3://{folder}') AS {rows}"])
        files = [file.path for file in store.get_file_info(fs.FileSelector(f"{folder}/metadata"))]
        with store.open_input_stream(max(path for path in files if path.endswith(".metadata.json"))) as stream:
            metadata = json.load(stream)
        last = metadata["snapshots"][-1]
        older = [
            last | {"snapshot-id": i, "timestamp-ms": last["timestamp-ms"] - (snapshots - i) * 1000}
            for i in range(1, snapshots)
        ]
        for parent, child in pairwise([*older, last]):
            child["parent-snapshot-id"] = parent["snapshot-id"]
        metadata["snapshots"] = [*older, last]
        metadata["snapshot-log"] = [{key: s[key] for key in ("snapshot-id", "timestamp-ms")} for s in [*older, last]]
        metadata["refs"] |= {f"tag{i}": {"snapshot-id": snapshots * i // 4, "type": "tag"} for i in (1, 2, 3)}
        with store.open_output_stream(f"{folder}/metadata/09999-{uuid4()}.metadata.json") as stream:
            stream.write(json.dumps(metadata).encode())
        names = f"'{lake.schema}', '{table}'"
        lake.run([f"CALL system.unregister_table({names})", f"CALL system.register_table({names}, 's3://{folder}')"])
        return lake.rehearsal([f"ALTER TABLE {table} ADD COLUMN c integer"], "--consumers=history")

    yield "a table with 5,000 snapshots and 3 tags", "with 5 snapshots", *medians(runs, change(5_000), change(5)), 2


def writer_rows(lake: Lake, runs: int) -> Iterator[Row]:
    lake.run([f"CREATE TABLE {lake.schema}.written AS SELECT k, k AS n FROM UNNEST(sequence(1, 100)) t(k)"])
    change = ["ALTER TABLE written ADD COLUMN c integer"]
    consumers = "--consumers=spark_writer,pyiceberg_writer,flink_writer,spark_stream,flink_stream"
    every = lake.rehearsal(change, "--writers=spark,pyiceberg,flink", "--streams=spark,flink", consumers)
    yield "one change with all writers and streams", "without them", *medians(runs, every, lake.rehearsal(change)), 4


def dbt_rows(lake: Lake, runs: int) -> Iterator[Row]:
    lake.run([f"CREATE TABLE {lake.schema}.model{i} AS SELECT {i} AS k" for i in range(3)])

    def node(kind: str, number: int, sql: str, parents: Sequence[int]) -> dict[str, object]:
        """About 4 KB, as a real one has."""
        return {
            "resource_type": kind,
            "name": f"{kind}{number}",
            "database": "lake",
            "schema": lake.schema,
            "original_file_path": f"models/{kind}{number}.sql",
            "raw_code": sql,
            "compiled_code": sql,
            "config": {"materialized": "table" if kind == "model" else "test"},
            "depends_on": {
                "nodes": [f"model.shop.model{i}" for i in parents],
                "macros": [f"macro.shop.m{number % 500}"],
            },
            "columns": {
                f"c{i}": {"name": f"c{i}", "description": "x" * 100, "tags": [], "meta": {}} for i in range(22)
            },
        }

    def manifest(models: int, added: str) -> Path:
        nodes = {}
        for i in range(models):
            sql = f"select {i} as k" + (added if i < 3 else "")
            nodes[f"model.shop.model{i}"] = node("model", i, sql, [(i + 3) // 2] if i > 3 else [])
            nodes[f"test.shop.test{i}"] = node("test", i, f"select k from model{i} where k is null", [i])
        version = "https://schemas.getdbt.com/dbt/manifest/v12.json"
        content = {
            "metadata": {"dbt_schema_version": version, "adapter_type": "trino", "project_name": "shop"},
            "nodes": nodes,
            "macros": {f"macro.shop.m{i}": {"macro_sql": "x" * 4000} for i in range(500)},
        }
        folder = lake.folder / secrets.token_hex(4)
        folder.mkdir()
        (folder / "manifest.json").write_text(json.dumps(content))
        return folder

    def change(models: int) -> Side:
        manifests = [f"--dbt={manifest(models, ', 1 as n')}", f"--dbt-state={manifest(models, '')}"]
        return lambda: timed([lake.fieldproof, "rehearse", *manifests, "--target=local", "--strict"]).seconds

    yield "3 changed dbt models among 5,000, each with a test", "alone", *medians(runs, change(5_000), change(3)), None


PARTS = {
    "statements": statement_rows,
    "tables": table_rows,
    "columns": column_rows,
    "deletes": delete_rows,
    "footers": footer_rows,
    "strings": string_rows,
    "scan": scan_rows,
    "history": history_rows,
    "writers": writer_rows,
    "dbt": dbt_rows,
}


def rows(fieldproof: str, runs: int, parts: Sequence[str] = tuple(PARTS)) -> Iterator[Row]:
    """Each row has the work, what it is set beside, both times, and the ratio that it must stay under."""
    timed([fieldproof, "stack", "up"])
    with tempfile.TemporaryDirectory() as folder:
        lake = Lake(fieldproof, Path(folder), f"benchmark_{secrets.token_hex(4)}")
        lake.run([f"CREATE SCHEMA {lake.schema}"])
        try:
            for part in parts:
                for work, beside, ours, theirs, target in PARTS[part](lake, runs):
                    yield f"`rehearse` of {work}", beside, ours, theirs, target
        finally:
            lake.run([f"DROP SCHEMA {lake.schema} CASCADE"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--runs", type=int, default=3, help="timed rounds for each figure (default: 3)")
    arguments = parser.parse_args()
    print_table(rows(FIELDPROOF, arguments.runs, arguments.parts or list(PARTS)))


if __name__ == "__main__":
    main()
