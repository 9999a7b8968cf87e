package dev.fieldproof.command.explore;

import java.time.Duration;

/** When a run stops drawing cases. */
public sealed interface Budget {
    record Cases(int count) implements Budget {}

    record Time(Duration length) implements Budget {}
}
