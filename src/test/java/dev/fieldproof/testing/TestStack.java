package dev.fieldproof.testing;

import com.google.common.base.Suppliers;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.Home;
import dev.fieldproof.base.Progress;
import dev.fieldproof.stack.LocalOptions;
import dev.fieldproof.stack.LocalStacks;
import dev.fieldproof.stack.TestHomes;
import dev.fieldproof.stack.WarmStack;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** One local stack for the whole test JVM: the developer's warm one if it is up, and otherwise one of its own. */
public final class TestStack {
    private static final LocalOptions OPTIONS =
            new LocalOptions(LocalOptions.DEFAULT_TRINO_VERSION, LocalOptions.Store.EMBEDDED);
    private static final Supplier<Map<String, String>> ENVIRONMENT = Suppliers.memoize(TestStack::findOrStart);

    private TestStack() {}

    public static Endpoint endpoint() {
        return warm(environment()).orElseThrow().endpoint();
    }

    /** With these variables, a run in this process or in a child finds the stack as its warm one. */
    public static Map<String, String> environment() {
        return ENVIRONMENT.get();
    }

    private static Map<String, String> findOrStart() {
        Map<String, String> developers =
                TestHomes.selecting(Home.of(System.getenv()).path());
        try {
            return warm(developers).isPresent() ? developers : TestHomes.warmUntilExit(OPTIONS);
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("Cannot start the tests' stack", e);
        }
    }

    private static Optional<WarmStack> warm(Map<String, String> environment) {
        return new LocalStacks(Home.of(environment), environment, Progress.silent())
                .status().stream()
                        .filter(stack -> stack.options().equals(OPTIONS))
                        .findFirst();
    }
}
