package dev.fieldproof.stack;

import static com.google.common.base.Preconditions.checkState;

import dev.fieldproof.testing.ChildCli;
import dev.fieldproof.testing.Finished;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.testcontainers.dockerclient.DockerClientProviderStrategy;

/**
 * Runs Fieldproof so that Testcontainers can reach one {@link DockerApiServer} and no other engine.
 *
 * <p>Naming a strategy is not enough. When the named one fails, Testcontainers tries each strategy that its jar lists as
 * a service, and those probe the machine's Docker sockets. So the child JVM gets a copy of the jar without that list.
 */
final class PinnedTestcontainers {
    static final String STRATEGY = "EnvironmentAndSystemPropertyClientProviderStrategy";
    private static final String FALLBACKS = "META-INF/services/" + DockerClientProviderStrategy.class.getName();

    private final List<Path> classPath;

    /** Refuses a class path on which Testcontainers would find a strategy to fall back to. */
    PinnedTestcontainers(List<Path> classPath) throws IOException {
        checkState(!listsFallbacks(classPath), "Testcontainers could fall back to another engine");
        this.classPath = List.copyOf(classPath);
    }

    /** @param folder takes the copy of the jar */
    static PinnedTestcontainers create(Path folder) throws IOException {
        List<Path> classPath = new ArrayList<>();
        for (Path entry : Finished.ownClassPath()) {
            classPath.add(listsFallbacks(List.of(entry)) ? copyWithoutFallbacks(entry, folder) : entry);
        }
        return new PinnedTestcontainers(classPath);
    }

    /** The child has none of the user's variables, Docker settings or registry logins, and can look up no registry. */
    ChildCli cli(Path folder, DockerApiServer engine) throws IOException {
        return new ChildCli(folder)
                .withClassPath(Host.classPath(classPath))
                .withOption("-Duser.home=" + folder)
                .with("DOCKER_HOST", engine.address())
                .with(
                        "TESTCONTAINERS_DOCKER_CLIENT_STRATEGY",
                        DockerClientProviderStrategy.class.getPackageName() + "." + STRATEGY);
    }

    private static Path copyWithoutFallbacks(Path jar, Path folder) throws IOException {
        Path copy = Files.copy(jar, folder.resolve(jar.getFileName()));
        try (FileSystem entries = FileSystems.newFileSystem(copy)) {
            Files.delete(entries.getPath(FALLBACKS));
        }
        return copy;
    }

    private static boolean listsFallbacks(List<Path> classPath) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Path entry : classPath) {
            urls.add(entry.toUri().toURL());
        }
        try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), null)) {
            return loader.findResource(FALLBACKS) != null;
        }
    }
}
