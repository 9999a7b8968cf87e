package dev.fieldproof.cli;

import dev.fieldproof.model.Disclosure;
import picocli.CommandLine.Option;

/** The flag of the commands that read users' own tables. */
final class PrivacyOptions {
    @Option(
            names = "--show-values",
            order = 54,
            description =
                    "Print values of the tables: in engines' errors, filters and folder names, and a few changed rows.")
    private boolean showValues;

    Disclosure disclosure() {
        return showValues ? Disclosure.SHOWN : Disclosure.HIDDEN;
    }
}
