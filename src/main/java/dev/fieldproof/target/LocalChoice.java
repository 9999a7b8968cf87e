package dev.fieldproof.target;

import com.google.common.primitives.Ints;
import dev.fieldproof.base.Words;
import dev.fieldproof.stack.LocalOptions;
import java.util.Optional;
import java.util.function.Function;

/** What the settings say of the local stack. A part that they leave out matches any stack. */
public record LocalChoice(Optional<Integer> trinoVersion, Optional<LocalOptions.Store> store) {
    public static LocalChoice of(Settings settings) {
        Function<String, Optional<Integer>> version = text -> Optional.ofNullable(Ints.tryParse(text.strip()));
        Function<String, Optional<LocalOptions.Store>> store = text -> Words.constant(LocalOptions.Store.class, text);
        return new LocalChoice(
                settings.get(Setting.TRINO_VERSION, version, "a number such as 483"),
                settings.get(Setting.STORE, store, "embedded or minio"));
    }

    LocalChoice withVersion(int version) {
        return new LocalChoice(Optional.of(version), store);
    }

    public LocalOptions orDefaults() {
        return new LocalOptions(
                trinoVersion.orElse(LocalOptions.DEFAULT_TRINO_VERSION), store.orElse(LocalOptions.Store.EMBEDDED));
    }

    public boolean matches(LocalOptions stack) {
        return stack.equals(new LocalOptions(trinoVersion.orElse(stack.trinoVersion()), store.orElse(stack.store())));
    }
}
