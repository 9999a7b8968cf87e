package dev.fieldproof.cli;

import dev.fieldproof.audit.TableArgument;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.stack.Stack;
import dev.fieldproof.storage.ObjectStore;
import java.util.List;
import java.util.Optional;

/** Where the tables on a command line are read from. Metadata files alone need no Trino, so none is started for them. */
record TableSource(Optional<Stack> stack, ObjectStore store) implements AutoCloseable {
    static TableSource open(List<TableArgument> tables, TargetOptions target, Shell shell) {
        if (tables.stream().allMatch(TableArgument.MetadataFile.class::isInstance)) {
            return new TableSource(Optional.empty(), new ObjectStore(target.s3(shell)));
        }
        Stack stack = target.open(shell);
        return new TableSource(
                Optional.of(stack), new ObjectStore(stack.endpoint().s3()));
    }

    Optional<Endpoint> trino() {
        return stack.map(Stack::endpoint);
    }

    @Override
    public void close() {
        try (store) {
            stack.ifPresent(Stack::close);
        }
    }
}
