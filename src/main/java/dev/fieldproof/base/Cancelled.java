package dev.fieldproof.base;

/** The thread was interrupted, as by Ctrl-C. The interrupt flag is clear, so that clean-up can still do I/O. */
public final class Cancelled extends RuntimeException {
    public Cancelled() {
        super("interrupted");
        Thread.interrupted();
    }

    public static void throwIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new Cancelled();
        }
    }
}
