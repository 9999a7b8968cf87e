package dev.fieldproof.base;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** While it is open, Ctrl-C interrupts the thread that opened it, and the JVM waits for that thread's clean-up. */
public final class ShutdownGuard implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final CountDownLatch done = new CountDownLatch(1);
    private final Thread hook;

    /** @throws Cancelled if the JVM is shutting down already */
    public ShutdownGuard() {
        Thread guarded = Thread.currentThread();
        hook = new Thread(() -> {
            guarded.interrupt();
            if (!Uninterruptibles.awaitUninterruptibly(done, TIMEOUT)) {
                System.err.println("Gave up on the clean-up; \"fieldproof clean\" removes what is left");
            }
        });
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            throw new Cancelled();
        }
    }

    @Override
    public void close() {
        done.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, and has just been let go.
        }
    }
}
