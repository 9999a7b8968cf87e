package dev.fieldproof.impact;

import static dev.fieldproof.testing.TableSketch.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.model.Field;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.Type;
import dev.fieldproof.model.Value;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchComparisonTest {
    private static final Field ID = field(1, "id", 1);
    private static final Field COST = field(2, "cost", 2);
    private static final Schema OLD = new Schema(0, List.of(ID, COST));
    private static final List<List<Value>> BATCH = List.of(row(1, 10), row(2, 20));

    @Test
    void aValueFollowsItsFieldThroughARenameAndAMove() {
        BatchComparison comparison = to(true, field(2, "price", 1), field(1, "id", 2));

        assertThat(comparison.ofWritten(BATCH, List.of(row(20, 2), row(10, 1), row(30, 3))))
                .isEmpty();
        assertThat(comparison.ofDelivered(List.of(row(10, 1)), List.of(row(1, 10))))
                .isEmpty();
        assertThat(comparison.gone()).isEmpty();
    }

    @Test
    void aNewFieldThatTakesTheNameMustHaveTheValues() {
        BatchComparison comparison = to(true, ID, field(3, "cost", 2));
        List<List<Value>> read = List.of(row(1, null), row(2, null));

        assertThat(comparison.ofWritten(BATCH, read))
                .containsExactly(new BatchComparison.Found(COST, new Difference.ValuesLost(COST.path(), 2, 2)));
    }

    @Test
    void valuesInEachOthersColumnsAreWrong() {
        assertThat(to(true, ID, COST).ofWritten(BATCH, List.of(row(10, 1), row(20, 2))))
                .map(found -> found.difference().verdict())
                .containsExactly(Verdict.WRONG_DATA, Verdict.WRONG_DATA);
    }

    @Test
    void theIdsOfAnotherTableSayNothing() {
        BatchComparison comparison = to(false, field(1, "cost", 1), field(2, "key", 2));

        assertThat(comparison.ofWritten(BATCH, List.of(row(10, 7), row(20, 8)))).isEmpty();
        assertThat(comparison.gone()).containsExactly(ID);
    }

    private static BatchComparison to(boolean sameTable, Field... columns) {
        return new BatchComparison(OLD, new Schema(1, List.of(columns)), sameTable);
    }

    private static Field field(int id, String name, int position) {
        return new Field(
                id,
                FieldPath.ROOT.child(name),
                Type.of(Type.Kind.INT),
                false,
                position,
                List.of(),
                Value.NULL,
                Value.NULL);
    }
}
