package dev.fieldproof.result;

import dev.fieldproof.scenario.Scenario;

/** Hears of a run as it goes: on one thread, and in the order of the scenarios. */
public interface Listener {
    void started(Scenario scenario);

    void stepEnded(StepResult step);

    void ended(ScenarioResult scenario);
}
