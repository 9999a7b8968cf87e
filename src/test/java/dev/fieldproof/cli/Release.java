package dev.fieldproof.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.MoreFiles;
import dev.fieldproof.base.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What users could rely on in one release, as its folder under {@code src/test/resources/releases} keeps it. */
record Release(Path folder) {
    static List<Release> all() throws IOException {
        return MoreFiles.listFiles(Path.of("src/test/resources/releases")).stream()
                .sorted()
                .map(Release::new)
                .toList();
    }

    Path file(String name) {
        return folder.resolve("files").resolve(name).toAbsolutePath();
    }

    List<String> lines(String name) throws IOException {
        return Files.readAllLines(folder.resolve(name + ".txt"));
    }

    /** Each path in a document, with the type of its value. An array's elements share a path. */
    static Set<String> keys(JsonNode json) {
        Set<String> keys = new TreeSet<>();
        addKeys("", json, keys);
        return keys;
    }

    private static void addKeys(String path, JsonNode node, Set<String> keys) {
        if (node.isValueNode() && !node.isNull()) {
            keys.add(path + " " + Words.key(node.getNodeType()));
        } else if (node.isArray()) {
            node.forEach(element -> addKeys(path + "[]", element, keys));
        } else {
            node.forEachEntry((name, value) -> addKeys(path + "." + name, value, keys));
        }
    }

    @Override
    public String toString() {
        return folder.getFileName().toString();
    }
}
