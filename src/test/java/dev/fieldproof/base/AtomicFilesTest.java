package dev.fieldproof.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFilesTest {
    @TempDir
    Path folder;

    @Test
    void makesFoldersAndLeavesNoDraft() {
        Path file = folder.resolve("a/b.txt");
        AtomicFiles.write(file, "a longer text");
        AtomicFiles.write(file, "short");

        assertThat(file).hasContent("short");
        assertThat(file.getParent().toFile().list()).containsExactly("b.txt");
    }

    @Test
    void writesThroughALink() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), folder.resolve("real"));
        AtomicFiles.write(link, "text");

        assertThat(link).isSymbolicLink();
        assertThat(folder.resolve("real")).hasContent("text");
    }

    @Test
    void aFailureIsTheEnvironments() {
        assertThatThrownBy(() -> AtomicFiles.write(folder, "text"))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageStartingWith("Cannot write " + folder);
    }
}
