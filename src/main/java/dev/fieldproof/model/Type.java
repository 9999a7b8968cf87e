package dev.fieldproof.model;

import dev.fieldproof.base.Words;

/**
 * An Iceberg type, without the fields inside it.
 *
 * @param precision a decimal's digits or a fixed's length; otherwise zero
 */
public record Type(Kind kind, int precision, int scale) {
    public enum Kind {
        BOOLEAN,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        DECIMAL,
        DATE,
        TIME,
        TIMESTAMP,
        TIMESTAMPTZ,
        TIMESTAMP_NS,
        TIMESTAMPTZ_NS,
        STRING,
        UUID,
        FIXED,
        BINARY,
        VARIANT,
        GEOMETRY,
        GEOGRAPHY,
        UNKNOWN,
        STRUCT,
        LIST,
        MAP
    }

    public static Type of(Kind kind) {
        return new Type(kind, 0, 0);
    }

    public static Type decimal(int precision, int scale) {
        return new Type(Kind.DECIMAL, precision, scale);
    }

    public boolean isNested() {
        return kind == Kind.STRUCT || isCollection();
    }

    public boolean isCollection() {
        return kind == Kind.LIST || kind == Kind.MAP;
    }

    public boolean isTimestamp() {
        return kind == Kind.TIMESTAMP
                || kind == Kind.TIMESTAMPTZ
                || kind == Kind.TIMESTAMP_NS
                || kind == Kind.TIMESTAMPTZ_NS;
    }

    /** Whether the spec lets a field of this type become {@code wider}, which must be another type. */
    public boolean promotesTo(Type wider, int formatVersion) {
        if (kind == Kind.DECIMAL) {
            return wider.kind == Kind.DECIMAL && wider.scale == scale && wider.precision > precision;
        }
        boolean sinceVersion3 = (kind == Kind.UNKNOWN && wider.kind != Kind.UNKNOWN)
                || (kind == Kind.DATE && (wider.kind == Kind.TIMESTAMP || wider.kind == Kind.TIMESTAMP_NS));
        return (kind == Kind.INT && wider.kind == Kind.LONG)
                || (kind == Kind.FLOAT && wider.kind == Kind.DOUBLE)
                || (sinceVersion3 && formatVersion >= 3);
    }

    /** Whether a file's column of this type is a narrower form of a field that is {@code wider} now. */
    public boolean isNarrowerThan(Type wider) {
        return promotesTo(wider, Integer.MAX_VALUE);
    }

    /** Iceberg's spelling. */
    @Override
    public String toString() {
        if (kind == Kind.DECIMAL) {
            return "decimal(" + precision + "," + scale + ")";
        }
        return kind == Kind.FIXED ? "fixed[" + precision + "]" : Words.key(kind);
    }
}
