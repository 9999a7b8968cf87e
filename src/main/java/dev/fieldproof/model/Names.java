package dev.fieldproof.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.iceberg.avro.AvroSchemaUtil;

/** How a name in a table relates to a name in a file. */
public final class Names {
    private Names() {}

    /** Whether a footer's name is this field name, as it is or as writers escape it ({@code unit_x20price}). */
    public static boolean isWrittenAs(String fieldName, String footerName) {
        return fieldName.equals(footerName)
                || (!fieldName.isEmpty()
                        && AvroSchemaUtil.makeCompatibleName(fieldName).equals(footerName));
    }

    /** The item of exactly this name, or else one that differs only in case. */
    public static <T> Optional<T> find(List<T> items, Function<T, String> nameOf, String name) {
        return items.stream()
                .filter(item -> nameOf.apply(item).equals(name))
                .findFirst()
                .or(() -> items.stream()
                        .filter(item -> nameOf.apply(item).equalsIgnoreCase(name))
                        .findFirst());
    }
}
