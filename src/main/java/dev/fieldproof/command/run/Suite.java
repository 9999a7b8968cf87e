package dev.fieldproof.command.run;

import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import dev.fieldproof.check.Status;
import dev.fieldproof.result.Listener;
import dev.fieldproof.result.RunResult;
import dev.fieldproof.result.ScenarioResult;
import dev.fieldproof.result.StepResult;
import dev.fieldproof.scenario.Scenario;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Runs scenarios side by side, and tells of them in their own order.
 *
 * @param stopOn the statuses after which no further scenario is started
 */
public record Suite(Runner runner, int jobs, Set<Status> stopOn) {
    private sealed interface Event {}

    private record StepEnded(StepResult step) implements Event {}

    private record Ended(ScenarioResult scenario) implements Event {}

    private record Crashed(Throwable cause) implements Event {}

    /** An interrupt cancels what is running, waits for its clean-up, and is set again on return. */
    public RunResult run(List<Scenario> scenarios, Listener listener) {
        Stopwatch watch = Stopwatch.createStarted();
        Control control = new Control();
        List<ScenarioResult> results = new ArrayList<>();
        try (ExecutorService pool = Executors.newFixedThreadPool(jobs)) {
            List<BlockingQueue<Event>> queues = new ArrayList<>();
            for (Scenario scenario : scenarios) {
                BlockingQueue<Event> events = new LinkedBlockingQueue<>();
                queues.add(events);
                pool.execute(() -> events.add(work(scenario, control, events)));
            }
            for (int i = 0; i < scenarios.size(); i++) {
                listener.started(scenarios.get(i));
                results.add(follow(queues.get(i), control, listener));
                listener.ended(results.getLast());
            }
        }
        if (control.interrupted) {
            Thread.currentThread().interrupt();
        }
        return new RunResult(
                runner.workspaces().endpoint().kind(),
                runner.workspaces().server().version(),
                results,
                watch.elapsed());
    }

    private Event work(Scenario scenario, Control control, BlockingQueue<Event> events) {
        Optional<String> stopped = control.enter();
        try {
            ScenarioResult result = stopped.map(reason -> ScenarioResult.notRun(scenario, Status.SKIPPED, reason))
                    .orElseGet(() -> runner.run(scenario, step -> events.add(new StepEnded(step))));
            if (stopOn.contains(result.status())) {
                control.stop("not run, because "
                        + (result.status() == Status.ERROR ? "the environment failed" : "a scenario failed"));
            }
            return new Ended(result);
        } catch (RuntimeException | Error e) {
            control.stop("not run");
            return new Crashed(e);
        } finally {
            control.leave();
        }
    }

    private static ScenarioResult follow(BlockingQueue<Event> events, Control control, Listener listener) {
        while (true) {
            try {
                switch (events.take()) {
                    case StepEnded(StepResult step) -> listener.stepEnded(step);
                    case Ended(ScenarioResult result) -> {
                        return result;
                    }
                    case Crashed(Throwable cause) -> {
                        Throwables.throwIfUnchecked(cause);
                        throw new IllegalStateException(cause);
                    }
                }
            } catch (InterruptedException e) {
                control.interrupt();
            }
        }
    }

    private static final class Control {
        private final Set<Thread> running = new HashSet<>();
        private Optional<String> stopped = Optional.empty();
        private volatile boolean interrupted;

        synchronized Optional<String> enter() {
            running.add(Thread.currentThread());
            return stopped;
        }

        synchronized void leave() {
            running.remove(Thread.currentThread());
            Thread.interrupted();
        }

        synchronized void stop(String reason) {
            stopped = stopped.or(() -> Optional.of(reason));
        }

        synchronized void interrupt() {
            interrupted = true;
            stop("not run, because the run was interrupted");
            running.forEach(Thread::interrupt);
        }
    }
}
