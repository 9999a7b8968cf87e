package dev.fieldproof.target;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import com.google.common.primitives.Ints;
import dev.fieldproof.stack.LocalOptions;
import java.util.Optional;

/** What the settings say of the local stack. A part that they leave out matches any stack. */
public record LocalChoice(Optional<Integer> trinoVersion, Optional<LocalOptions.Store> store) {
    public static LocalChoice of(Settings settings) {
        return new LocalChoice(
                settings.get(
                        Setting.TRINO_VERSION,
                        text -> Optional.ofNullable(Ints.tryParse(text.strip())),
                        "a number such as 483"),
                settings.get(
                        Setting.STORE,
                        text -> Enums.getIfPresent(LocalOptions.Store.class, Ascii.toUpperCase(text.strip()))
                                .toJavaUtil(),
                        "embedded or minio"));
    }

    public LocalOptions orDefaults() {
        return new LocalOptions(
                trinoVersion.orElse(LocalOptions.DEFAULT_TRINO_VERSION), store.orElse(LocalOptions.Store.EMBEDDED));
    }

    public boolean matches(LocalOptions stack) {
        return stack.equals(new LocalOptions(trinoVersion.orElse(stack.trinoVersion()), store.orElse(stack.store())));
    }
}
