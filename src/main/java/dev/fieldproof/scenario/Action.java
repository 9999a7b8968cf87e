package dev.fieldproof.scenario;

public sealed interface Action {
    /** The step only checks or saves. */
    record None() implements Action {}

    record RunSql(Template script) implements Action {}

    record WriteParquet(Template query) implements Action {}
}
