package dev.fieldproof.command.run;

import dev.fieldproof.check.Mismatch;
import dev.fieldproof.scenario.Statement;
import dev.fieldproof.scenario.Step;

/** The statements of one scenario as they were sent, in a script for Trino's own CLI. */
final class Replay {
    private final StringBuilder script = new StringBuilder();

    void comment(String text) {
        text.lines().forEach(line -> script.append("-- ").append(line).append('\n'));
    }

    void statement(String sql) {
        script.append(sql).append(";\n");
    }

    void step(Step step) {
        script.append('\n');
        comment(step.at().place());
        if (!step.engine().isTrino()) {
            comment("Run this step in " + step.engine().title() + ", in the same schema.");
        }
        if (step.action() instanceof Step.Action.WriteParquet) {
            comment("Fieldproof wrote these rows as a Parquet file. To replay what uses it, run with --keep.");
        }
    }

    void statement(Statement statement) {
        if (statement.text().shown().contains(".snapshot_id}")) {
            comment("Snapshot ids differ in a replay: take this one from the table's \"$snapshots\".");
        }
        statement(statement.text().withoutSecrets());
    }

    void mismatch(Mismatch mismatch) {
        comment("The cross-check: the files give " + mismatch.expected().describe() + "\n"
                + mismatch.reader().title() + " gives " + mismatch.actual().describe());
        if (mismatch.reader().readsMetadataFiles()) {
            comment(mismatch.request());
        } else {
            statement(mismatch.request());
        }
    }

    String script() {
        return script.toString();
    }
}
