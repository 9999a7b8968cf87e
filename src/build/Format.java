import com.palantir.javaformat.java.Formatter;
import com.palantir.javaformat.java.FormatterException;
import com.palantir.javaformat.java.ImportOrderer;
import com.palantir.javaformat.java.JavaFormatterOptions;
import com.palantir.javaformat.java.RemoveUnusedImports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Checks or applies palantir-java-format: {@code Format check|apply FOLDER...}.
 *
 * <p>The formatter parses with the JDK that it runs on, so a Maven plugin on JDK 17 could not read Java 25.
 */
final class Format {
    private static final JavaFormatterOptions.Style STYLE = JavaFormatterOptions.Style.PALANTIR;
    private static final Formatter FORMATTER = Formatter.createFormatter(
            JavaFormatterOptions.builder().style(STYLE).build());

    private Format() {}

    static void main(String[] arguments) throws IOException {
        List<Path> sources = new ArrayList<>();
        for (String folder : List.of(arguments).subList(1, arguments.length)) {
            try (Stream<Path> files = Files.walk(Path.of(folder))) {
                files.filter(file -> file.toString().endsWith(".java")).forEach(sources::add);
            }
        }
        List<String> problems = sources.parallelStream()
                .flatMap(source -> visit(source, arguments[0]).stream())
                .toList();
        problems.forEach(System.err::println);
        System.exit(problems.isEmpty() ? 0 : 1);
    }

    private static Optional<String> visit(Path source, String mode) {
        try {
            String text = Files.readString(source);
            String formatted = FORMATTER.formatSource(
                    RemoveUnusedImports.removeUnusedImports(ImportOrderer.reorderImports(text, STYLE)));
            if (formatted.equals(text)) {
                return Optional.empty();
            }
            if (!mode.equals("apply")) {
                return Optional.of(source + " is not formatted: run `mvn validate -Pformat`");
            }
            Files.writeString(source, formatted);
            return Optional.empty();
        } catch (IOException | FormatterException e) {
            return Optional.of("Cannot format " + source + ": " + e.getMessage());
        }
    }
}
