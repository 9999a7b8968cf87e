package dev.fieldproof.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.base.Progress;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.base.Secrets;
import dev.fieldproof.target.Settings;
import dev.fieldproof.target.Targets;
import dev.fieldproof.testing.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WarmStackIT {

    private final Targets targets = new Targets(Settings.withoutFile(Map.of(), TestStack.environment(), new Secrets()));

    @Test
    void isFoundAndStaysUpAfterUse() throws SQLException {
        try (Stack stack = targets.open(Progress.silent())) {
            assertThat(stack.endpoint()).isEqualTo(TestStack.endpoint());
        }

        Checks.assertServesTablesAndViews(TestStack.endpoint());
    }

    @Test
    void keepsItsKeysOffCommandLinesAndOutOfOtherUsersReach() throws IOException {
        WarmStack stack = (WarmStack) targets.open(Progress.silent());
        S3Settings.Keys keys = stack.endpoint().s3().keys().orElseThrow();

        assertThat(stack.processes())
                .hasSize(2)
                .allSatisfy(process -> assertThat(process.info().commandLine().orElseThrow())
                        .doesNotContain(keys.accessKey(), keys.secretKey()));
        assertThat(mode(stack.folder())).isEqualTo("rwx------");
        for (String file : List.of("state.properties", "s3proxy.properties", "etc/catalog/lake.properties")) {
            assertThat(mode(stack.folder().resolve(file))).as(file).isEqualTo("rw-------");
        }
        assertThat(stack.folder().resolve("trino.log")).content(UTF_8).doesNotContain(keys.secretKey());
    }

    private static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
