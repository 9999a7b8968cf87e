package dev.fieldproof.scenario;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import dev.fieldproof.yaml.Node;
import dev.fieldproof.yaml.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A set of Trino releases: {@code 483}, {@code 476-483}, {@code >=480}, or several with commas between. */
public record Versions(String text, ImmutableRangeSet<Integer> releases) {
    static final Versions ANY = new Versions("any", ImmutableRangeSet.of(Range.all()));

    private static final Pattern PART = Pattern.compile("(>=|<=|>|<|=|(\\d{1,6}) *-)? *(\\d{1,6})");

    static Versions read(Node node, String what) {
        String text = Nodes.text(node, what);
        List<Range<Integer>> ranges = new ArrayList<>();
        for (String part : Splitter.on(',').trimResults().split(text)) {
            ranges.add(range(part)
                    .orElseThrow(() -> Nodes.wrong(node, what, "versions such as 483, \"476-483\" or \">=480\"")));
        }
        return new Versions(text, ImmutableRangeSet.unionOf(ranges));
    }

    private static Optional<Range<Integer>> range(String text) {
        Matcher part = PART.matcher(text);
        if (!part.matches()) {
            return Optional.empty();
        }
        int release = Integer.parseInt(part.group(3));
        if (part.group(2) != null) {
            int first = Integer.parseInt(part.group(2));
            return first <= release ? Optional.of(Range.closed(first, release)) : Optional.empty();
        }
        return Optional.of(
                switch (Strings.nullToEmpty(part.group(1))) {
                    case ">=" -> Range.atLeast(release);
                    case ">" -> Range.greaterThan(release);
                    case "<=" -> Range.atMost(release);
                    case "<" -> Range.lessThan(release);
                    default -> Range.singleton(release);
                });
    }

    public boolean contains(int release) {
        return releases.contains(release);
    }
}
