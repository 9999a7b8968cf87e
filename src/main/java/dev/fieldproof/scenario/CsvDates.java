package dev.fieldproof.scenario;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.fieldproof.model.Temporals;
import dev.fieldproof.model.Value;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a column's dates. The whole column tells whether 01/02/2026 has its day or its month first. */
final class CsvDates {
    enum Order {
        DMY,
        MDY
    }

    private static final Pattern DATE_AND_TIME =
            Pattern.compile("(?i)(.+?)(?:(?:T|,? +)(\\d{1,2})(:\\d\\d(?::\\d\\d(?:[.,](\\d+))?)?) ?([AP]M)?"
                    + " ?(Z|UTC|[+-]\\d\\d(?::?\\d\\d)?|\\w+/\\S+)?)?");
    private static final List<DateTimeFormatter> UNAMBIGUOUS = formats(
            "uuuu-M-d",
            "uuuu/M/d",
            "uuuu.M.d",
            "uuuu. M. d.",
            "uuuu. M. d",
            "uuuuMMdd",
            "d.M.uuuu",
            "d MMM uuuu",
            "d MMMM uuuu",
            "d-MMM-uuuu",
            "MMM d, uuuu",
            "MMMM d, uuuu",
            "MMM d uuuu",
            "uuuu년 M월 d일",
            "uuuu年M月d日");
    private static final Map<Order, List<DateTimeFormatter>> ORDERED =
            Map.of(Order.DMY, formats("d/M/uuuu", "d-M-uuuu"), Order.MDY, formats("M/d/uuuu", "M-d-uuuu"));

    private final Supplier<List<Order>> orders;

    CsvDates(List<String> column, Optional<Order> chosen) {
        this.orders = CsvCells.conventions(
                column,
                chosen,
                List.of(Order.values()),
                (cell, order) -> parse(cell.split("[ T,]", -1)[0], order).isPresent());
    }

    String date(String text) throws CsvCells.BadCellException {
        String timestamp = timestamp(text, 0, false);
        if (!timestamp.endsWith(" 00:00:00")) {
            throw new CsvCells.BadCellException("has a time of day, which a date would lose");
        }
        return timestamp.substring(0, timestamp.indexOf(' '));
    }

    String timestamp(String text, int precision, boolean zoned) throws CsvCells.BadCellException {
        Matcher parts = DATE_AND_TIME.matcher(text);
        if (text.length() > 100 || !parts.matches()) {
            throw new CsvCells.BadCellException("is not a date");
        }
        if (CharMatcher.is('0')
                        .trimTrailingFrom(Strings.nullToEmpty(parts.group(4)))
                        .length()
                > precision) {
            throw new CsvCells.BadCellException(
                    "has more than the " + precision + " digits of a second that the type keeps");
        }
        String zone = Strings.nullToEmpty(parts.group(6));
        String spelt = day(parts.group(1)) + " "
                + (parts.group(2) == null
                        ? "00:00"
                        : hour(parts) + parts.group(3).replace(',', '.'));
        Instant instant =
                Temporals.instant(spelt + zone).orElseThrow(() -> new CsvCells.BadCellException("is not a time"));
        if (!zoned && !zone.isEmpty() && !Temporals.instant(spelt).equals(Optional.of(instant))) {
            throw new CsvCells.BadCellException("has a zone, which the type would lose; use timestamp with time zone");
        }
        return zoned
                ? new Value.TimestampTz(instant).text()
                : new Value.Timestamp(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)).text();
    }

    private static int hour(Matcher parts) {
        int hour = Integer.parseInt(parts.group(2));
        return parts.group(5) == null || hour > 12
                ? hour
                : hour % 12 + (parts.group(5).equalsIgnoreCase("PM") ? 12 : 0);
    }

    private LocalDate day(String text) throws CsvCells.BadCellException {
        List<LocalDate> readings = parse(text, UNAMBIGUOUS)
                .map(List::of)
                .orElseGet(() -> orders.get().stream()
                        .flatMap(order -> parse(text, order).stream())
                        .distinct()
                        .toList());
        if (readings.size() == 1) {
            return readings.getFirst();
        }
        throw new CsvCells.BadCellException(
                readings.isEmpty()
                        ? "is not a date with a four-digit year, such as 2026-03-01"
                        : "may be " + readings.getFirst() + " or " + readings.getLast()
                                + "; set date_order to dmy or mdy");
    }

    private static Optional<LocalDate> parse(String text, Order order) {
        return parse(text, requireNonNull(ORDERED.get(order)));
    }

    private static Optional<LocalDate> parse(String text, List<DateTimeFormatter> formats) {
        return formats.stream()
                .flatMap(format -> {
                    try {
                        return Stream.of(LocalDate.parse(text, format));
                    } catch (DateTimeParseException inAnotherFormat) {
                        return Stream.empty();
                    }
                })
                .findFirst();
    }

    private static List<DateTimeFormatter> formats(String... patterns) {
        return Stream.of(patterns)
                .map(pattern -> new DateTimeFormatterBuilder()
                        .parseCaseInsensitive()
                        .appendPattern(pattern)
                        .toFormatter(Locale.ENGLISH)
                        .withResolverStyle(ResolverStyle.STRICT))
                .toList();
    }
}
