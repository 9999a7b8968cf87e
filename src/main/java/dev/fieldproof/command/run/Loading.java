package dev.fieldproof.command.run;

import dev.fieldproof.base.Secrets;
import dev.fieldproof.check.rule.Rules;
import dev.fieldproof.scenario.ScenarioLoader;
import java.util.Map;
import java.util.function.Consumer;

/** Joins the scenario reader to what it cannot know itself. */
public final class Loading {
    private Loading() {}

    public static ScenarioLoader.Options options(
            Map<String, String> vars,
            Map<String, String> environment,
            Secrets secrets,
            boolean allowOutsideWrites,
            Consumer<String> warnings) {
        return new ScenarioLoader.Options(vars, environment, secrets, allowOutsideWrites, Rules.ruleIds(), warnings);
    }
}
