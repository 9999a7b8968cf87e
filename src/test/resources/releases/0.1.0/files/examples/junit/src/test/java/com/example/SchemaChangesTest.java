package com.example;

import dev.fieldproof.junit.Fieldproof;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class SchemaChangesTest {
    @TestFactory
    Stream<DynamicTest> scenarios() {
        return Fieldproof.scenarios("scenarios").tests();
    }
}
