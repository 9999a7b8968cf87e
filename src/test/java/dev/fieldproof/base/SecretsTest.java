package dev.fieldproof.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.engine.trino.Sql;
import dev.fieldproof.model.Value;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    private final Secrets secrets = new Secrets();

    @ParameterizedTest
    @ValueSource(strings = {"Hunter22", "it's \"a\\b\"", "two\nlines", "a+b/c=$1.*", "İstanbul"})
    void hidesEverySpellingThatAnOutputMayUse(String secret) {
        secrets.add(secret, "${env.KEY}");

        assertThat(Stream.of(
                                secret,
                                secret.toLowerCase(Locale.ROOT),
                                Sql.string(secret),
                                Sql.identifier(secret),
                                Value.quote(secret),
                                URLEncoder.encode(secret, UTF_8))
                        .map(secrets::hide))
                .containsExactly(
                        "${env.KEY}", "${env.KEY}", "'${env.KEY}'", "\"${env.KEY}\"", "\"${env.KEY}\"", "${env.KEY}");
    }

    @Test
    void aShortValueIsHiddenOnlyAsAWord() {
        secrets.add("1", "${env.N}");
        secrets.add(" ", "${env.BLANK}");

        assertThat(secrets.hide("1 of 12, 0.1")).isEqualTo("${env.N} of 12, 0.1");
    }

    @Test
    void theLongerSecretWinsAndAStandInIsLeftAlone() {
        secrets.add("secret", "${env.SECRET}");
        secrets.add("secret-two", "***");

        assertThat(secrets.hide(secrets.hide("secret-two, mysecret"))).isEqualTo("***, my${env.SECRET}");
    }
}
