package dev.fieldproof.storage;

import com.google.common.base.Throwables;
import dev.fieldproof.base.Cancelled;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.LiveFile;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads many footers side by side. Only a few files wait at any time, so memory does not grow with their number. */
public final class FooterScan implements AutoCloseable {
    /** Enough to hide a distant store's latency. */
    private static final int THREADS = 16;

    private static final int WAITING = 1024;

    private final FooterReader footers;
    private final Consumer<LiveFile> visitor;
    private final ExecutorService pool = Executors.newFixedThreadPool(
            THREADS, Thread.ofPlatform().daemon().name("footer-", 1).factory());
    private final Semaphore room = new Semaphore(WAITING);
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    /** @param visitor is called from many threads, in no set order */
    public FooterScan(ObjectStore store, Consumer<LiveFile> visitor) {
        this.footers = new FooterReader(store);
        this.visitor = visitor;
    }

    /** Waits while too many files are ahead of this one. */
    public void add(ContentFile file) {
        await(1);
        pool.execute(() -> {
            try {
                if (failure.get() == null) {
                    visitor.accept(new LiveFile(file, footers.inspect(file)));
                }
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            } finally {
                room.release();
            }
        });
    }

    /**
     * Waits until the visitor has had every file.
     *
     * @throws EnvironmentException if the store denied or lost a request
     */
    public void finish() {
        await(WAITING);
        room.release(WAITING);
    }

    private void await(int places) {
        try {
            room.acquire(places);
        } catch (InterruptedException e) {
            throw new Cancelled();
        }
        Throwable first = failure.get();
        if (first != null) {
            Throwables.throwIfUnchecked(first);
        }
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
