package dev.fieldproof.junit;

import dev.fieldproof.testing.TestStack;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs all of {@code scenarios/} as any user's project would. */
class ScenariosIT {
    @TestFactory
    Stream<DynamicTest> scenarios() {
        // The committed report.md is the lab's alone.
        Fieldproof all = Fieldproof.scenarios("scenarios").report(Path.of("out/report.md"));
        boolean local = System.getProperty("fieldproof.target", "").isBlank();
        return (local ? all.environment(TestStack.environment()) : all).tests();
    }
}
