package dev.fieldproof.command.explore;

import dev.fieldproof.base.Words;

/** How a partition value comes from a field. */
enum Transform {
    IDENTITY,
    BUCKET,
    TRUNCATE,
    YEAR,
    MONTH,
    DAY,
    HOUR;

    String of(String source) {
        return switch (this) {
            case IDENTITY -> source;
            case BUCKET, TRUNCATE -> Words.key(this) + "(" + source + ", 2)";
            case YEAR, MONTH, DAY, HOUR -> Words.key(this) + "(" + source + ")";
        };
    }
}
