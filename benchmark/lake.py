"""Times `fieldproof audit` on the shapes of a whole lake, with 30 ms to the store and the catalog, and without.

    python3 benchmark/run.py lake

It needs what audit.py needs.
"""

import contextlib
import functools
import itertools
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

import audit
import pyarrow as pa
import pyarrow.parquet as pq
from pyiceberg.io.pyarrow import (
    PyArrowFileIO,
    parquet_file_to_data_file,
    schema_to_pyarrow,
)
from pyiceberg.manifest import (
    DataFile,
    ManifestEntry,
    ManifestEntryStatus,
    write_manifest,
    write_manifest_list,
)
from pyiceberg.partitioning import UNPARTITIONED_PARTITION_SPEC
from pyiceberg.schema import Schema
from pyiceberg.table.metadata import new_table_metadata
from pyiceberg.table.sorting import UNSORTED_SORT_ORDER
from pyiceberg.types import LongType, NestedField
from timing import Row, medians, timed

DELAY = 0.030
PEER_THREADS = (16, 32, 64, 128)
FACTS = "content file_format partition record_count file_size_in_bytes value_counts null_value_counts lower_bounds upper_bounds"


def like(io: PyArrowFileIO, schema: Schema, model: str, paths: Sequence[str]) -> list[DataFile]:
    """Entries for copies of one file."""
    table = new_table_metadata(schema, UNPARTITIONED_PARTITION_SPEC, UNSORTED_SORT_ORDER, "unused")
    first = parquet_file_to_data_file(io, table, model)
    return [
        DataFile.from_args(file_path=path, **{name: getattr(first, name) for name in FACTS.split()}) for path in paths
    ]


def write_table(
    io: PyArrowFileIO,
    location: str,
    schemas: Sequence[Schema],
    manifests: Sequence[Sequence[DataFile]],
    version: int = 1,
) -> str:
    """Writes a table of one snapshot, and gives its metadata file."""
    written = []
    for number, files in enumerate(manifests):
        output = io.new_output(f"{location}/metadata/m{version}-{number}.avro")
        with write_manifest(2, UNPARTITIONED_PARTITION_SPEC, schemas[-1], output, 1, "deflate") as manifest:
            for file in files:
                manifest.add_entry(
                    ManifestEntry.from_args(status=ManifestEntryStatus.ADDED, snapshot_id=1, data_file=file)
                )
        written.append(manifest.to_manifest_file())
    with write_manifest_list(
        2, io.new_output(f"{location}/metadata/list{version}.avro"), 1, None, 1, "deflate"
    ) as listing:
        listing.add_manifests(written)
    empty = new_table_metadata(schemas[-1], UNPARTITIONED_PARTITION_SPEC, UNSORTED_SORT_ORDER, location)
    snapshot = {
        "snapshot-id": 1,
        "sequence-number": 1,
        "timestamp-ms": empty.last_updated_ms,
        "schema-id": len(schemas) - 1,
    }
    metadata = json.loads(empty.model_dump_json()) | {
        "schemas": [
            json.loads(schema.model_dump_json()) | {"schema-id": number} for number, schema in enumerate(schemas)
        ],
        "current-schema-id": len(schemas) - 1,
        "last-sequence-number": 1,
        "current-snapshot-id": 1,
        "properties": {"write.data.path": f"s3://{audit.BUCKET}/data"},
        "refs": {"main": {"snapshot-id": 1, "type": "branch"}},
        "snapshots": [
            snapshot | {"manifest-list": f"{location}/metadata/list{version}.avro", "summary": {"operation": "append"}}
        ],
    }
    with io.new_output(f"{location}/metadata/v{version}.metadata.json").create() as out:
        out.write(json.dumps(metadata).encode())
    return f"{location}/metadata/v{version}.metadata.json"


class Delayed(NamedTuple):
    address: str
    requests: Callable[[], int]


@contextlib.contextmanager
def delayed(port: int) -> Iterator[Delayed]:
    """Gives an address at which this port answers later."""
    command = [sys.executable, str(audit.HERE / "slow_store.py"), str(DELAY), str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as proxy:
        assert proxy.stdout
        read_line = proxy.stdout.readline

        def requests() -> int:
            proxy.send_signal(signal.SIGUSR1)
            return int(read_line())

        try:
            yield Delayed(f"http://127.0.0.1:{int(read_line())}", requests)
        finally:
            proxy.terminate()


@contextlib.contextmanager
def rest_catalog(io: PyArrowFileIO, tables: Sequence[str]) -> Iterator[int]:
    """Serves these metadata files as the tables t0, t1 and so on of the schema bench, and gives its port."""
    answers: dict[str, object] = {
        "/v1/config": {"defaults": {}, "overrides": {}},
        "/v1/namespaces": {"namespaces": [["bench"]]},
        "/v1/namespaces/bench/views": {"identifiers": []},
        "/v1/namespaces/bench/tables": {
            "identifiers": [{"namespace": ["bench"], "name": f"t{i}"} for i in range(len(tables))]
        },
    }
    for number, file in enumerate(tables):
        with io.new_input(file).open() as text:
            answers[f"/v1/namespaces/bench/tables/t{number}"] = {
                "metadata-location": file,
                "metadata": json.loads(text.read()),
            }

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            body = json.dumps(
                {"namespaces": []} if "parent=" in self.path else answers[self.path.split("?")[0]]
            ).encode()
            self.send_response_only(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    class Server(ThreadingHTTPServer):
        request_queue_size = 128

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


class Timer:
    """Gives medians of whole processes."""

    def __init__(self, fieldproof: str, runs: int, environment: dict[str, str]) -> None:
        self.fieldproof, self.runs, self.environment = fieldproof, runs, environment

    def once(self, arguments: Sequence[str], files: int) -> float:
        command = [self.fieldproof, "audit", *arguments, "--format", "json"]
        seconds, out = timed(command, self.environment | {"_JAVA_OPTIONS": "-Xmx512m"})
        audit.require_count("fieldproof", sum(table["footers_read"] for table in json.loads(out)["tables"]), files)
        return seconds

    def seconds(self, arguments: Sequence[str], files: int) -> float:
        return medians(self.runs, lambda: self.once(arguments, files))[0]

    def cpu(self, arguments: Sequence[str], files: int) -> float:
        def used() -> float:
            before = resource.getrusage(resource.RUSAGE_CHILDREN)
            self.once(arguments, files)
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

        return medians(self.runs, used)[0]

    def peer(self, endpoint: str, table: str, threads: int, files: int = audit.SMALL) -> float:
        command = [sys.executable, str(audit.HERE / "pyiceberg_footers.py"), endpoint, table, str(threads)]
        seconds, out = timed(command, self.environment)
        audit.require_count("PyIceberg", int(out), files)
        return seconds


def store_rows(timer: Timer, minio: audit.Minio) -> Iterator[Row]:
    io, bucket = minio.file_io(), f"s3://{audit.BUCKET}"
    files = like(
        io, audit.SCHEMA, f"{bucket}/model.parquet", [f"{bucket}/{key}" for key in audit.data_keys(audit.SMALL)]
    )
    manifests = write_table(io, f"{bucket}/manifests", [audit.SCHEMA], [[file] for file in files[:1000]])
    large = write_table(io, f"{bucket}/large", [audit.SCHEMA], [files])
    small = [write_table(io, f"{bucket}/t{i}", [audit.SCHEMA], [files[3 * i : 3 * i + 3]]) for i in range(100)]
    with delayed(int(minio.address.split(":")[1])) as slow, rest_catalog(io, small) as port, delayed(port) as slow_rest:
        for label, store, rest in (
            ("at 30 ms", slow.address, slow_rest.address),
            ("with no delay", minio.endpoint, f"http://127.0.0.1:{port}"),
        ):
            is_slow = store == slow.address
            s3 = ["--s3-endpoint", store]
            catalog = [*s3, "--catalog-type", "rest", "--catalog-uri", rest]
            for _ in range(3):
                timer.once(["bench.t0", *catalog], 3)  # Gives the launcher's class archive the time to be written.
            in_turn = timer.once([manifests, *s3, "-j", "1"], 1000)
            ours = timer.seconds([manifests, *s3], 1000)
            yield (
                f"`audit` of 1,000 manifests {label}",
                "asking in turn, `-j 1`",
                ours,
                in_turn,
                0.083 if is_slow else None,
            )
            threads = min(PEER_THREADS, key=functools.partial(timer.peer, store, large))
            ours, theirs = medians(
                3 * timer.runs,
                functools.partial(timer.once, [large, *s3], audit.SMALL),
                functools.partial(timer.peer, store, large, threads),
            )
            yield (
                f"`audit` of 5,000 files {label}",
                f"PyIceberg at its best, {threads} threads",
                ours,
                theirs,
                0.9 if is_slow else None,
            )
            ours, one = timer.seconds(["*.*", *catalog], 300), timer.seconds(["bench.t0", *catalog], 3)
            yield f"`audit` of 100 tables from REST {label}", "one of them", ours, one, 5 if is_slow else None


def cache_rows(timer: Timer, minio: audit.Minio, folder: Path) -> Iterator[Row]:
    """Yesterday's audit saw 99 manifests of 500 files, and today the table has one more."""
    io, bucket = minio.file_io(), f"s3://{audit.BUCKET}"
    paths = [f"{bucket}/{key}" for key in audit.data_keys(audit.LARGE)]
    manifests = list(itertools.batched(like(io, audit.SCHEMA, f"{bucket}/model.parquet", paths), 500))
    yesterday = write_table(io, f"{bucket}/nightly", [audit.SCHEMA], manifests[:-1])
    today = write_table(io, f"{bucket}/nightly", [audit.SCHEMA], manifests, version=2)
    tenth = write_table(io, f"{bucket}/tenth", [audit.SCHEMA], manifests[:10])
    with delayed(int(minio.address.split(":")[1])) as slow:
        s3 = ["--s3-endpoint", slow.address]
        timer.once([yesterday, *s3, f"--cache={folder}/yesterday"], audit.LARGE - 500)

        def cached() -> float:
            shutil.copytree(folder / "yesterday", folder / "today", dirs_exist_ok=True)
            return timer.once([today, *s3, f"--cache={folder}/today"], audit.LARGE)

        def requests(work: Callable[[], float]) -> int:
            before = slow.requests()
            work()
            return slow.requests() - before

        work = "`audit --cache` of 50,000 files, 1% of them new, at 30 ms"
        threads = min(PEER_THREADS, key=functools.partial(timer.peer, slow.address, tenth))
        theirs = timer.peer(slow.address, today, threads, audit.LARGE)
        yield work, f"PyIceberg at its best, {threads} threads", medians(timer.runs, cached)[0], theirs, 0.15
        yield (
            "its requests",
            "a full audit's",
            requests(cached),
            requests(lambda: timer.once([today, *s3], audit.LARGE)),
            0.05,
        )


def table_of_shapes(folder: Path, count: int) -> str:
    """Each file was written after one more column had been added."""
    io, files = PyArrowFileIO(), []
    schemas = [
        Schema(*(NestedField(i, f"c{i}", LongType()) for i in range(1, width + 1))) for width in range(1, count + 1)
    ]
    folder.mkdir()
    for number, schema in enumerate(schemas):
        path = f"{folder}/{number}.parquet"
        pq.write_table(pa.Table.from_pylist([{"c1": number}], schema_to_pyarrow(schema)), path, store_schema=False)
        files += like(io, schema, path, [path])
    return write_table(io, str(folder), schemas, [files])


def disk_rows(timer: Timer, folder: Path) -> Iterator[Row]:
    few, many = (timer.cpu([table_of_shapes(folder / f"shapes{count}", count)], count) for count in (30, 300))
    yield "CPU of `audit`, 300 footer shapes", "30 shapes", many, few, 11

    io, model = PyArrowFileIO(), folder / "model.parquet"
    pq.write_table(pa.Table.from_pylist([{"order_id": 1}], schema_to_pyarrow(audit.SCHEMA)), model, store_schema=False)
    paths = [f"{folder}/{number}.parquet" for number in range(500)]
    for path in paths:
        os.link(model, path)
    table = write_table(io, f"{folder}/wide", [audit.SCHEMA], [like(io, audit.SCHEMA, str(model), paths)])

    def lake(tables: int) -> float:
        with rest_catalog(io, [table] * tables) as port:
            return timer.once(
                ["*.*", "--catalog-type", "rest", "--catalog-uri", f"http://127.0.0.1:{port}"], 500 * tables
            )

    yield (
        "`audit` of 500,000 files in 1,000 tables on the disk, 512 MB heap",
        "100 of the tables",
        lake(1000),
        lake(100),
        11,
    )


def rows(fieldproof: str, folder: Path, runs: int) -> Iterator[Row]:
    with contextlib.closing(audit.Minio(folder / "lake-minio")) as minio:
        minio.await_ready()
        audit.write_data_files(minio)
        timer = Timer(fieldproof, runs, minio.environment())
        yield from store_rows(timer, minio)
        yield from cache_rows(timer, minio, folder)
    yield from disk_rows(timer, folder)
