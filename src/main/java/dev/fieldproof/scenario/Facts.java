package dev.fieldproof.scenario;

import dev.fieldproof.model.Value;
import java.util.Optional;

/** What references can learn only from a run. */
public interface Facts {
    String catalog();

    String schema();

    /**
     * Empty when nothing has run yet.
     *
     * @throws InvalidInputException if the step has no such fact
     */
    Optional<Value> value(Fact fact);
}
