package dev.fieldproof.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        1 | file | 1 file
        1000 | query | 1,000 queries
        0 | key | 0 keys
        """)
    void counts(long count, String noun, String words) {
        assertThat(Words.count(count, noun)).isEqualTo(words);
    }

    @Test
    void suggestsOnlyWhatIsNear() {
        assertThat(Words.suggestion("ROWZ", List.of("value", "rows"))).isEqualTo("did you mean \"rows\"?");
        assertThat(Words.suggestion("answer", List.of("value", "rows"))).isEqualTo("the choices are value, rows");
    }

    @ParameterizedTest
    @CsvSource({"500ms, 500 ms", "1.5 s, 1.5 s", "2.5m, 2 min 30 s", "1h, 60 min 0 s", "soon,", "-1s,"})
    void durations(String typed, String shown) {
        assertThat(Durations.parse(typed).map(Durations::format)).isEqualTo(Optional.ofNullable(shown));
    }
}
