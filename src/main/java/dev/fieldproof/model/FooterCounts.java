package dev.fieldproof.model;

import com.google.common.collect.ImmutableMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How many live data files and rows have each footer schema. It stays small however many files there are. */
public record FooterCounts(Map<FooterSchema, FileTotals> schemas) {
    public FooterCounts {
        schemas = ImmutableMap.copyOf(schemas);
    }

    /** Files whose footers were not read are left out. */
    public static FooterCounts of(List<LiveFile> dataFiles) {
        Map<FooterSchema, FileTotals> schemas = new LinkedHashMap<>();
        dataFiles.forEach(file -> file.footerSchema()
                .ifPresent(footer -> schemas.merge(footer, FileTotals.of(file.entry()), FileTotals::plus)));
        return new FooterCounts(schemas);
    }

    public FooterCounts plus(FooterCounts other) {
        Map<FooterSchema, FileTotals> sum = new LinkedHashMap<>(schemas);
        other.schemas.forEach((schema, totals) -> sum.merge(schema, totals, FileTotals::plus));
        return new FooterCounts(sum);
    }
}
