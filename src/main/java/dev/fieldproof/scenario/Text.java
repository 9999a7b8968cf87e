package dev.fieldproof.scenario;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Text with its references replaced, which can still be shown without what is secret or different in every run. */
public record Text(List<Part> parts) {
    enum Kind {
        LITERAL,
        STABLE,
        VOLATILE,
        SECRET,
        UNKNOWN
    }

    /** @param origin the index in the template at which the part was written */
    record Part(Kind kind, String value, String written, int origin) {}

    public Text {
        parts = List.copyOf(parts);
    }

    public String value() {
        return join(Set.of());
    }

    /** For a report: secrets and volatile references stay as written. */
    public String shown() {
        return join(Set.of(Kind.SECRET, Kind.VOLATILE));
    }

    /** For a file that is replayed or saved: only secrets stay as written. */
    public String withoutSecrets() {
        return join(Set.of(Kind.SECRET));
    }

    boolean isKnown() {
        return parts.stream().noneMatch(part -> part.kind == Kind.UNKNOWN);
    }

    /** The stretch between two indexes of the value. */
    Text slice(int start, int end) {
        List<Part> kept = new ArrayList<>();
        int offset = 0;
        for (Part part : parts) {
            int from = Math.max(start - offset, 0);
            int to = Math.min(end - offset, part.value.length());
            if (from < to) {
                int origin = part.origin + (part.kind == Kind.LITERAL ? from : 0);
                kept.add(new Part(part.kind, part.value.substring(from, to), part.written, origin));
            }
            offset += part.value.length();
        }
        return new Text(kept);
    }

    /** The index in the template that gave this index of the value. */
    int origin(int index) {
        int length = value().length();
        int inside = Math.min(index, length - 1);
        return length == 0 ? 0 : slice(inside, inside + 1).parts.getFirst().origin;
    }

    private String join(Set<Kind> asWritten) {
        return parts.stream()
                .map(part -> asWritten.contains(part.kind) ? part.written : part.value)
                .collect(joining());
    }
}
