package dev.fieldproof.cli;

import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.engine.EngineProviders;
import dev.fieldproof.model.ReaderName;
import dev.fieldproof.stack.Workers;
import dev.fieldproof.target.Engines;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that bring in other engines. */
final class ReaderOptions {
    @Option(
            names = "--readers",
            paramLabel = "LIST",
            split = ",",
            order = 50,
            completionCandidates = Examples.class,
            description = "Also check the rows that these engines read: ${COMPLETION-CANDIDATES}.")
    private List<String> readers = new ArrayList<>();

    @Option(
            names = "--python",
            paramLabel = "PATH",
            order = 51,
            description = "The Python that has pyiceberg and polars (default: FIELDPROOF_PYTHON, or python3).")
    private @Nullable String python;

    /** If the flag was not given. */
    void defaultTo(List<String> names) {
        if (readers.isEmpty()) {
            readers.addAll(names);
        }
    }

    List<ReaderName> names() {
        return readers.stream()
                .filter(text -> !text.isBlank())
                .map(text -> EngineProviders.INSTALLED
                        .reader(text)
                        .orElseThrow(() -> new UsageException("Cannot use the reader " + Words.quoted(text)
                                + " in --readers: " + EngineProviders.INSTALLED.advice(text))))
                .distinct()
                .toList();
    }

    /** Nothing has started yet. */
    Engines engines(Shell shell) {
        return new Engines(
                EngineProviders.INSTALLED,
                new Workers(shell.environment(), Optional.ofNullable(python), shell.progress()));
    }

    static final class Examples implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return EngineProviders.INSTALLED.readerExamples().iterator();
        }
    }
}
