package dev.fieldproof.scenario;

import dev.fieldproof.source.Position;
import java.util.Optional;

/** A defect of the engine: on these versions the step must fail, with {@code matches} in the message. */
public record KnownIssue(Position at, Versions trino, String matches, Optional<String> link) {}
