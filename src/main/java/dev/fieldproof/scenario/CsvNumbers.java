package dev.fieldproof.scenario;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads a column's numbers. The whole column tells whether its decimal mark is a point or a comma. */
final class CsvNumbers {
    private static final Pattern PLAIN_INTEGER = Pattern.compile("-?\\d{1,38}");
    private static final Map<Character, Pattern> FORMS = Map.of('.', form("\\.", ","), ',', form(",", "\\."));

    private final char delimiter;
    private final Supplier<List<Character>> marks;

    CsvNumbers(List<String> column, Optional<Character> chosen, char delimiter) {
        this.delimiter = delimiter;
        this.marks = CsvCells.conventions(
                column,
                chosen,
                List.of('.', ','),
                (cell, mark) -> parse(cell, mark).isPresent());
    }

    BigDecimal read(String text) throws CsvCells.BadCellException {
        if (PLAIN_INTEGER.matcher(text).matches()) {
            return new BigDecimal(text);
        }
        List<BigDecimal> readings =
                marks.get().stream().flatMap(mark -> parse(text, mark).stream()).toList();
        if (readings.isEmpty()) {
            boolean otherMark =
                    FORMS.keySet().stream().anyMatch(mark -> parse(text, mark).isPresent());
            throw new CsvCells.BadCellException("is not a number"
                    + (otherMark ? " with the decimal mark \"" + marks.get().getFirst() + "\"" : ""));
        }
        // Where commas part the cells, 1.234 is a plain decimal; where they do not, it may be a thousand and more.
        boolean plain = delimiter == ',' && !text.contains(",");
        if (!plain && readings.getFirst().compareTo(readings.getLast()) != 0) {
            throw new CsvCells.BadCellException("may be " + readings.getFirst() + " or " + readings.getLast()
                    + "; set decimal_mark to \".\" or \",\"");
        }
        return readings.getFirst();
    }

    private static Optional<BigDecimal> parse(String text, char mark) {
        return text.length() < 100
                        && requireNonNull(FORMS.get(mark)).matcher(text).matches()
                ? Optional.of(new BigDecimal(text.replace('\u2212', '-')
                        .replaceAll("[^-+\\deE" + mark + "]", "")
                        .replace(mark, '.')))
                : Optional.empty();
    }

    private static Pattern form(String mark, String grouping) {
        return Pattern.compile(
                "[-+\u2212]?(?:(?:\\d+|[1-9]\\d{0,2}(?:[%2$s '\u00A0\u202F]\\d{3})+)(?:%1$s\\d*)?|%1$s\\d+)(?:[eE][-+]?\\d{1,3})?"
                        .formatted(mark, grouping));
    }
}
