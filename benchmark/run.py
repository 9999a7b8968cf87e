"""Times Fieldproof beside its peers, as whole processes, and prints median ratios as a Markdown table."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import explore
from timing import medians, print_table, timed

ROOT = Path(__file__).resolve().parent.parent
FIELDPROOF = str(ROOT / "fieldproof")

ORDERS = """SELECT x AS order_id, x % 97 AS customer_id, 'r' || CAST(x % 5 AS varchar) AS region,
CAST(x * 700 AS integer) AS amount, VARCHAR 'paid' AS status, TIMESTAMP '2026-03-01 09:00:00' AS order_ts{more}
FROM UNNEST(sequence({first}, {first} + 299)) t(x)""".replace("\n", " ")

# The lab's statements. A query has the value that it must return.
LAB = [
    ("CREATE TABLE orders WITH (format_version = 2) AS " + ORDERS.format(first=1, more=""), "ok"),
    ("SELECT count(*) AS n FROM orders", 300),
    ("ALTER TABLE orders ADD COLUMN coupon varchar", "ok"),
    ("INSERT INTO orders " + ORDERS.format(first=301, more=", 'SPRING'"), "ok"),
    ("SELECT count(coupon) AS n FROM orders", 300),
    ("ALTER TABLE orders RENAME COLUMN amount TO amount_krw", "ok"),
    ("SELECT sum(amount_krw) AS n FROM orders", 126210000),
    ("ALTER TABLE orders ALTER COLUMN amount_krw SET DATA TYPE bigint", "ok"),
    ("SELECT max(amount_krw) AS n FROM orders", 420000),
    ("ALTER TABLE orders DROP COLUMN coupon", "ok"),
    ("ALTER TABLE orders ADD COLUMN coupon varchar", "ok"),
    ("SELECT count(coupon) AS n FROM orders", 0),
]
SCENARIOS = 8


def run_scenario(work, name, steps, copies=1):
    """Writes a scenario (JSON is YAML) and gives a function that times a run of it."""
    file = work / f"{name}.yaml"
    file.write_text(json.dumps({"matrix": {"copy": list(range(copies))}, "steps": steps}))
    command = [FIELDPROOF, "run", file, "--out", work / "out", "--report", work / "report.md"]
    return lambda *flags, **variables: timed([*command, *flags], variables).seconds


def java():
    """The JDK that the launcher chooses."""
    shown = subprocess.run(
        [FIELDPROOF],
        capture_output=True,
        text=True,
        env={**os.environ, "FIELDPROOF_JAVA_OPTS": "-XshowSettings:properties"},
    ).stderr
    return next(line.split("=")[1].strip() for line in shown.splitlines() if "java.home" in line) + "/bin/java"


def quidem(work, stack):
    """Gives a function that times Quidem on the same SQL. It makes and drops its schemas, as Fieldproof does."""
    timed(
        [
            "mvn",
            "-q",
            "-f",
            ROOT / "pom.xml",
            "dependency:copy",
            "-Dartifact=net.hydromatic:quidem:0.12",
            f"-DoutputDirectory={work}",
        ]
    )
    classpath = f"{work}/quidem-0.12.jar:" + (ROOT / "target/launcher/classpath").read_text().strip()
    script = "!use lake\n!set outputformat csv\n"
    for copy in range(SCENARIOS):
        schema = f"quidem_{copy}"
        for sql, result in [
            (f"CREATE SCHEMA {schema}", "ok"),
            (f"USE {schema}", "ok"),
            *LAB,
            ("DROP TABLE orders", "ok"),
            (f"DROP SCHEMA {schema}", "ok"),
        ]:
            rows = 300 if sql.startswith(("CREATE TABLE", "INSERT")) else 0
            script += (
                f"{sql};\n({rows} rows modified)\n\n!update\n" if result == "ok" else f"{sql};\nn\n{result}\n!ok\n"
            )
    (work / "lab.iq").write_text(script)
    command = [
        java(),
        "-XX:TieredStopAtLevel=1",
        "-XX:CompileThresholdScaling=0.3",
        "-XX:+UseSerialGC",
        "-XX:UserThreadWaitAttemptsAtExit=0",
        "-cp",
        classpath,
        "net.hydromatic.quidem.Quidem",
        "--db",
        "lake",
        f"{stack['jdbc_url']}/{stack['catalog']}",
        "quidem",
        "",
        work / "lab.iq",
        work / "lab.out",
    ]

    def side():
        seconds = timed(command).seconds
        # Quidem exits with 0 on a mismatch.
        if (work / "lab.out").read_text() != script:
            sys.exit("Quidem's results differ:\n" + (work / "lab.out").read_text()[:2000])
        return seconds

    return side


def warm_stack():
    timed([FIELDPROOF, "stack", "up"])
    return json.loads(timed([FIELDPROOF, "stack", "status", "--format", "json"]).out)


def lab_rows(work, runs):
    steps = [{"sql": sql} if result == "ok" else {"sql": sql, "expect": {"value": result}} for sql, result in LAB]
    ours = run_scenario(work, "lab", steps, SCENARIOS)
    stack = warm_stack()

    def shared(*flags):
        return lambda: ours(
            *flags,
            f"--url={stack['jdbc_url']}",
            f"--catalog={stack['catalog']}",
            f"--s3-endpoint={stack['s3_endpoint']}",
            f"--s3-region={stack['s3_region']}",
            AWS_ACCESS_KEY_ID=stack["s3_access_key"],
            AWS_SECRET_ACCESS_KEY=stack["s3_secret_key"],
            AWS_SESSION_TOKEN="",
        )

    database = Path(os.environ["FIELDPROOF_HOME"], "stacks", f"warm-{stack['trino']}-{stack['store']}", "catalog.db")
    direct = ["--catalog-type=jdbc", f"--catalog-uri=jdbc:sqlite:{database}"]
    peer, plain, crossed, through_trino, local = medians(
        runs,
        quidem(work, stack),
        shared("--no-cross-check", *direct),
        shared(*direct),
        shared("--no-cross-check"),
        lambda: ours("--no-cross-check"),
    )
    return [
        ("`run --no-cross-check` of 8 lab-sized scenarios, shared target", "Quidem 0.12, same SQL", plain, peer, None),
        ("the same with the cross-check", "without it", crossed, plain, None),
        ("`run --no-cross-check` with no `catalog_type`", "Quidem", through_trino, peer, None),
        ("`run --no-cross-check` on the local stack", "Quidem", local, peer, None),
    ]


def length_rows(work, runs):
    def scenario(length):
        cycle = [
            "INSERT INTO t (k) VALUES {i}",
            "ALTER TABLE t ADD COLUMN c{i} integer",
            "SELECT count(*) FROM t",
            "ALTER TABLE t DROP COLUMN c{added}",
        ]
        sql = ["CREATE TABLE t AS SELECT 0 AS k"] + [cycle[i % 4].format(i=i, added=i - 2) for i in range(length - 1)]
        return run_scenario(work, f"length{length}", [{"sql": text} for text in sql])

    warm_stack()
    return [("a scenario of 200 statements", "one of 20", *medians(runs, scenario(200), scenario(20)), 11)]


def stack_rows(_, runs):
    def start(**variables):
        timed([FIELDPROOF, "stack", "down"])
        return timed([FIELDPROOF, "stack", "up"], variables).seconds

    times = medians(runs, start, lambda: start(FIELDPROOF_TRINO_JVM_OPTIONS="-Xmx2g"))
    timed([FIELDPROOF, "stack", "down"])
    return [("`stack up`, from the second start on", "the same Trino with default JVM flags", *times, 0.55)]


def validate_rows(_, runs):
    def validate(path):
        return lambda: timed([FIELDPROOF, "validate", ROOT / path]).seconds

    jdk = java()
    validate("scenarios")()
    validate("scenarios")()
    time.sleep(15)  # The second run has its class archive written in the background.
    library, one, bare = medians(
        runs * 3,
        validate("scenarios"),
        validate("scenarios/deletes/merge.yaml"),
        lambda: timed([jdk, "-version"]).seconds,
    )
    return [
        ("`validate` of the whole library", "`java -version`", library, bare, None),
        ("`validate` of one scenario", "`java -version`", one, bare, None),
    ]


def audit_rows(_, runs):
    import audit  # Only this part needs PyIceberg.

    return audit.rows(FIELDPROOF, runs)


def lake_rows(folder, runs):
    import lake

    return lake.rows(FIELDPROOF, folder, runs)


def engine_rows(folder, runs):
    import engines

    return engines.rows(FIELDPROOF, folder, warm_stack(), runs)


def rehearse_rows(_, runs):
    import rehearse

    return rehearse.rows(FIELDPROOF, runs)


PARTS = {
    "rehearse": rehearse_rows,
    "engines": engine_rows,
    "stack": stack_rows,
    "lab": lab_rows,
    "length": length_rows,
    "validate": validate_rows,
    "audit": audit_rows,
    "lake": lake_rows,
    "explore": lambda folder, _: explore.rows(FIELDPROOF, folder),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--runs", type=int, default=3, help="timed rounds for each figure (default: 3)")
    parser.add_argument(
        "--home", help="a FIELDPROOF_HOME to use and keep (default: a new one, so your own stack stays up)"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FIELDPROOF_HOME"] = arguments.home or f"{folder}/home"
        try:
            print_table(row for part in arguments.parts or PARTS for row in PARTS[part](Path(folder), arguments.runs))
        finally:
            if not arguments.home:
                timed([FIELDPROOF, "stack", "down"])


if __name__ == "__main__":
    main()
