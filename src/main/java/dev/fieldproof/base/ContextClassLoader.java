package dev.fieldproof.base;

/** Sets the current thread's context class loader until it is closed. Iceberg's and Hadoop's clients find classes through it. */
public final class ContextClassLoader implements AutoCloseable {
    private final ClassLoader before = Thread.currentThread().getContextClassLoader();

    public ContextClassLoader(ClassLoader classes) {
        Thread.currentThread().setContextClassLoader(classes);
    }

    @Override
    public void close() {
        Thread.currentThread().setContextClassLoader(before);
    }
}
