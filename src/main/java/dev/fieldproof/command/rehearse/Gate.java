package dev.fieldproof.command.rehearse;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.model.TableConsumer;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Decides whether a rehearsal passes. */
public final class Gate {
    private final Set<TableConsumer> consumers;
    private final List<Waiver> waivers;
    private final boolean strict;

    private record Waiver(TableConsumer consumer, String column) {}

    /**
     * @param accepted each as {@code CONSUMER:COLUMN}
     * @param strict whether missing evidence counts as harm does
     */
    public Gate(List<String> consumers, List<String> accepted, boolean strict) {
        this.strict = strict;
        this.consumers =
                consumers.stream().map(name -> consumer("--consumers", name)).collect(toSet());
        this.waivers = accepted.stream().map(Gate::waiver).toList();
    }

    public boolean passes(Rehearsal rehearsal) {
        return rehearsal.last().error().isEmpty() && blocking(rehearsal).isEmpty();
    }

    List<Impact> blocking(Rehearsal rehearsal) {
        return rehearsal.last().assessment().impacts().stream()
                .filter(impact -> counts(impact.consumer())
                        && (impact.verdict().isHarm() || (strict && impact.verdict() == Verdict.UNKNOWN))
                        && !wavesThrough(impact, rehearsal))
                .toList();
    }

    boolean counts(TableConsumer consumer) {
        return consumers.contains(consumer);
    }

    /** A column can be accepted by any name that it has had. */
    boolean wavesThrough(Impact impact, Rehearsal rehearsal) {
        return impact.field().stream()
                .flatMap(field -> rehearsal.paths().get(field.id()).stream())
                .anyMatch(path -> waivers.stream()
                        .anyMatch(waiver -> waiver.consumer().equals(impact.consumer())
                                && waiver.column().equalsIgnoreCase(path)));
    }

    private static Waiver waiver(String text) {
        List<String> parts = Splitter.on(':').limit(2).splitToList(text);
        if (parts.size() < 2 || parts.getLast().isEmpty()) {
            throw new UsageException("Cannot use --accept " + text + ": write CONSUMER:COLUMN, as in by_name:amount");
        }
        return new Waiver(consumer("--accept", parts.getFirst()), parts.getLast());
    }

    private static TableConsumer consumer(String flag, String name) {
        Map<String, TableConsumer> known = Maps.uniqueIndex(TableConsumer.STANDARD, TableConsumer::name);
        TableConsumer consumer = known.get(name.strip());
        if (consumer == null) {
            throw new UsageException("Cannot use the consumer " + Words.quoted(name) + " in " + flag + ": "
                    + Words.suggestion(name, known.keySet()));
        }
        return consumer;
    }
}
