package dev.fieldproof.source;

/** A stretch of a source, as indexes into its text. Lines and columns count from 1. */
public record Position(Source source, int start, int end) {
    public int line() {
        return source.lineOf(start);
    }

    public int column() {
        return source.text().codePointCount(source.startOfLine(line()), start) + 1;
    }

    public String text() {
        return source.text().substring(start, end);
    }

    /** The whole line on which the stretch starts. */
    public String lineText() {
        return source.line(line());
    }

    /** What stands before the stretch on its line. */
    public String lead() {
        return source.text().substring(source.startOfLine(line()), start);
    }

    @Override
    public String toString() {
        return source.path() + ":" + line() + ":" + column();
    }
}
