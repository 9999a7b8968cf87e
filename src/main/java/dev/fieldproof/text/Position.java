package dev.fieldproof.text;

/** A stretch of a text file, as indexes into its text. Lines and columns count from 1. */
public record Position(TextFile file, int start, int end) {
    public int line() {
        return file.lineOf(start);
    }

    public int column() {
        return file.text().codePointCount(file.startOfLine(line()), start) + 1;
    }

    public String text() {
        return file.text().substring(start, end);
    }

    /** The whole line on which the stretch starts. */
    public String lineText() {
        return file.line(line());
    }

    /** What stands before the stretch on its line. */
    public String lead() {
        return file.text().substring(file.startOfLine(line()), start);
    }

    /** As {@code FILE:LINE}. */
    public String place() {
        return file.path() + ":" + line();
    }

    @Override
    public String toString() {
        return place() + ":" + column();
    }
}
