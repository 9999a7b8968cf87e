package dev.fieldproof.base;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import com.google.common.base.Throwables;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The small pieces of English that messages are made of. */
public final class Words {
    public static final String MORE_HEAP = "give more, as with FIELDPROOF_JAVA_OPTS=-Xmx8g";

    private Words() {}

    /** "1 file", "2 files", "3 queries". */
    public static String count(long count, String noun) {
        String plural = noun.replaceFirst("(?<=[^aeiou])y$", "ie") + "s";
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? noun : plural);
    }

    /** As in {@code 10 of 6,100 rows}. */
    public static String part(long part, long whole, String noun) {
        return String.format(Locale.ROOT, "%,d of %s", part, count(whole, noun));
    }

    /** How an enum constant is spelt in files and outputs. */
    public static String key(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    public static <E extends Enum<E>> Optional<E> constant(Class<E> type, String key) {
        return Enums.getIfPresent(type, Ascii.toUpperCase(key.strip())).toJavaUtil();
    }

    public static String quoted(String text) {
        return '"' + text + '"';
    }

    /** Names the candidate that was probably meant, or else lists them all. */
    public static String suggestion(String typed, Collection<String> candidates) {
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        String lower = Ascii.truncate(typed.toLowerCase(Locale.ROOT), 200, "");
        return candidates.stream()
                .min(Comparator.comparing(candidate -> distance.apply(lower, candidate)))
                .filter(nearest -> distance.apply(lower, nearest) <= Math.max(2, nearest.length() / 3))
                .map(nearest -> "did you mean " + quoted(nearest) + "?")
                .orElseGet(() ->
                        candidates.isEmpty() ? "there is none" : "the choices are " + String.join(", ", candidates));
    }

    /** What the innermost cause says, which is usually the part that a person can act on. */
    public static String reason(Throwable failure) {
        Throwable root = Throwables.getRootCause(failure);
        if (root instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (root instanceof FileAlreadyExistsException inTheWay) {
            return inTheWay.getFile() + " is a file, not a folder";
        }
        if (root instanceof AccessDeniedException) {
            return "permission denied";
        }
        String message = root.getMessage();
        return message == null || message.isBlank()
                ? root.getClass().getSimpleName()
                : message.strip().lines().findFirst().orElseThrow();
    }

    public static String sentence(String clause) {
        return Ascii.toUpperCase(clause.charAt(0)) + clause.substring(1) + ".";
    }
}
