package dev.fieldproof.impact;

import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Sets;
import dev.fieldproof.model.FooterSchema;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.TableConsumer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What a change does to scripts through the kinds of file that a table has, whatever their columns. */
final class FileImpact {
    private FileImpact() {}

    static List<Impact> between(Observation before, Observation after) {
        List<Impact> impacts = new ArrayList<>();
        for (TableConsumer script : TableConsumer.SCRIPTS) {
            if (before.deleteFiles().isEmpty() && !after.deleteFiles().isEmpty()) {
                impacts.add(new Impact(
                        before.name(), script, Optional.empty(), Verdict.WRONG_DATA, new Cause.FirstDeletes()));
            }
            for (String format : Sets.difference(formats(after), formats(before))) {
                impacts.add(new Impact(
                        before.name(), script, Optional.empty(), Verdict.BREAKS, new Cause.NewFormat(format)));
            }
        }
        return impacts;
    }

    /** Those that a script must be able to open: of the live files, and of the next. */
    private static Set<String> formats(Observation table) {
        return Stream.concat(
                        Stream.of(table.metadata().defaultFormat()),
                        table.dataFiles().stream()
                                .flatMap(file -> file.footerSchema().stream())
                                .map(FooterSchema::format))
                .collect(toCollection(TreeSet::new));
    }
}
