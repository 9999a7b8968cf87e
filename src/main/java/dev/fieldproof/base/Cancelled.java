package dev.fieldproof.base;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** The thread was interrupted, as by Ctrl-C. The interrupt flag is clear, so that clean-up can still do I/O. */
public final class Cancelled extends RuntimeException {
    public Cancelled() {
        super("interrupted");
        Thread.interrupted();
    }

    /** Does work that an interrupt must not cut short, on a thread of its own. The interrupt is still set on return. */
    public static <T> T deferring(Supplier<T> work) {
        FutureTask<T> task = new FutureTask<>(work::get);
        Thread.ofPlatform().name("clean-up").start(task);
        try {
            return Uninterruptibles.getUninterruptibly(task);
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(requireNonNullElse(e.getCause(), e));
            throw new IllegalStateException(e);
        }
    }

    public static void throwIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new Cancelled();
        }
    }
}
