package dev.fieldproof.command.rehearse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.model.Value;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.util.List;

/** A source of two tables and three views, which no rehearsal may change. */
final class Shop implements AutoCloseable {
    private final ScratchSchema schema = new ScratchSchema(TestStack.endpoint());
    private final List<String> objects;

    Shop() {
        schema.run("""
            CREATE TABLE buyers AS SELECT * FROM (VALUES (1, 'ada', '36'), (2, 'bo', '52')) v(id, name, age);
            CREATE TABLE sales AS SELECT * FROM (VALUES (1, 1, 500, 5, '1011', 'paid'), (2, 2, 700, 7, '2022', 'open'))
                v(id, buyer, amount, fee, zip, status);
            INSERT INTO sales VALUES (3, 2, 90, 1, 'none', 'paid'), (4, 1, 20, 2, '4044', 'void'), (5, 1, 35, 3, '5055', 'paid');
            CREATE VIEW totals AS SELECT b.name, sum(s.amount) AS total FROM sales s JOIN buyers b ON b.id = s.buyer GROUP BY 1;
            CREATE VIEW best AS SELECT max(total) AS top FROM totals;
            CREATE VIEW everyone AS SELECT * FROM buyers\
            """);
        objects = schema.objects();
    }

    ScratchSchema schema() {
        return schema;
    }

    @Override
    public void close() {
        try (schema) {
            assertThat(schema.objects()).isNotEmpty().isEqualTo(objects);
            assertThat(schema.run("SELECT top FROM best")).containsExactly(List.of(Value.Exact.of(790)));
        }
    }
}
