package dev.fieldproof.table;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates and times as Trino spells them and as Iceberg stores them. A parser rejects what it would have to cut. */
public final class Temporals {
    private static final Pattern DATE = Pattern.compile("([+-]?\\d{4,9})-(\\d{1,2})-(\\d{1,2})");
    private static final Pattern TIME = Pattern.compile("(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:\\.(\\d{1,9})0*)?)?");
    private static final Pattern TIMESTAMP =
            Pattern.compile("([+-]?\\d+-\\d+-\\d+)(?:[ T]([\\d:.]+))? ?([A-Za-z+-]\\S*)?");

    private Temporals() {}

    public static Optional<LocalDate> date(String text) {
        return parse(DATE, text, match -> LocalDate.of(number(match, 1), number(match, 2), number(match, 3)));
    }

    public static Optional<LocalTime> time(String text) {
        return parse(TIME, text, match -> {
            int nanos = Integer.parseInt(Strings.padEnd(Strings.nullToEmpty(match.group(4)), 9, '0'));
            return LocalTime.of(number(match, 1), number(match, 2), number(match, 3), nanos);
        });
    }

    public static Optional<LocalDateTime> timestamp(String text) {
        return parse(TIMESTAMP, text, match -> match)
                .filter(match -> match.group(3) == null)
                .flatMap(Temporals::local);
    }

    /** With no zone in the text it is UTC, the zone of every session. */
    public static Optional<Instant> moment(String text) {
        return parse(TIMESTAMP, text, match -> {
                    ZoneId zone = match.group(3) == null ? ZoneOffset.UTC : ZoneId.of(match.group(3));
                    return local(match).map(local -> local.atZone(zone).toInstant());
                })
                .flatMap(instant -> instant);
    }

    /** The instant that is {@code count} units after 1970, where a second has {@code perSecond} units. */
    public static Instant sinceEpoch(long count, long perSecond) {
        return Instant.ofEpochSecond(
                Math.floorDiv(count, perSecond), Math.floorMod(count, perSecond) * (1_000_000_000 / perSecond));
    }

    static String format(LocalTime time) {
        return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }

    static String format(LocalDateTime timestamp) {
        return timestamp.toLocalDate() + " " + format(timestamp.toLocalTime());
    }

    private static Optional<LocalDateTime> local(MatchResult match) {
        return date(match.group(1))
                .flatMap(date ->
                        time(requireNonNullElse(match.group(2), "00:00")).map(date::atTime));
    }

    private static int number(MatchResult match, int group) {
        return match.group(group) == null ? 0 : Integer.parseInt(match.group(group));
    }

    private static <T> Optional<T> parse(Pattern form, String text, Function<MatchResult, T> build) {
        Matcher matcher = form.matcher(text);
        try {
            return matcher.matches() ? Optional.of(build.apply(matcher)) : Optional.empty();
        } catch (DateTimeException notOnTheCalendar) {
            return Optional.empty();
        }
    }
}
