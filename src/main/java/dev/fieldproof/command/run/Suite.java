package dev.fieldproof.command.run;

import com.google.common.base.Stopwatch;
import dev.fieldproof.base.Tasks;
import dev.fieldproof.check.Status;
import dev.fieldproof.engine.Engine;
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
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;

/** Runs scenarios side by side, and tells of them in their own order.
 * @param stopOn the statuses after which no further scenario is started */
public record Suite(Runner runner, int jobs, Set<Status> stopOn) {
    /** @param steps each as it ends, and last an empty one */
    private record Job(Scenario scenario, BlockingQueue<Optional<StepResult>> steps, Future<ScenarioResult> result) {}

    /** An interrupt cancels what is running, waits for its clean-up, and is set again on return. */
    public RunResult run(List<Scenario> scenarios, RunResult.Listener listener) {
        Stopwatch watch = Stopwatch.createStarted();
        Control control = new Control();
        List<ScenarioResult> results = new ArrayList<>();
        try (ExecutorService pool = Executors.newFixedThreadPool(jobs)) {
            List<Job> all = new ArrayList<>();
            for (Scenario scenario : scenarios) {
                BlockingQueue<Optional<StepResult>> steps = new LinkedBlockingQueue<>();
                all.add(new Job(scenario, steps, pool.submit(() -> work(scenario, control, steps))));
            }
            for (Job job : all) {
                listener.started(job.scenario());
                Stream.generate(() -> control.take(job.steps()))
                        .takeWhile(Optional::isPresent)
                        .forEach(step -> listener.stepEnded(step.orElseThrow()));
                results.add(Tasks.join(job.result()));
                listener.ended(results.getLast());
            }
        }
        if (control.interrupted) {
            Thread.currentThread().interrupt();
        }
        Engine engine = runner.workspaces().engine();
        return new RunResult(engine.endpoint().kind(), engine.server().version(), results, watch.elapsed());
    }

    private ScenarioResult work(Scenario scenario, Control control, BlockingQueue<Optional<StepResult>> steps) {
        Optional<String> stopped = control.enter();
        try {
            ScenarioResult result = stopped.isPresent()
                    ? ScenarioResult.notRun(scenario, Status.SKIPPED, stopped.get())
                    : runner.run(scenario, step -> steps.add(Optional.of(step)));
            if (stopOn.contains(result.status())) {
                control.stop(result.status() == Status.ERROR ? "the environment failed" : "a scenario failed");
            }
            return result;
        } catch (RuntimeException | Error e) {
            control.stop("Fieldproof failed");
            throw e;
        } finally {
            control.leave();
            steps.add(Optional.empty());
        }
    }

    private static final class Control {
        private final Set<Thread> running = new HashSet<>();
        private Optional<String> stopped = Optional.empty();
        private boolean interrupted;

        synchronized Optional<String> enter() {
            running.add(Thread.currentThread());
            return stopped;
        }

        synchronized void leave() {
            running.remove(Thread.currentThread());
            Thread.interrupted();
        }

        synchronized void stop(String reason) {
            stopped = stopped.or(() -> Optional.of("not run, because " + reason));
        }

        /** Passes an interrupt on to the scenarios, and waits on. */
        <T> T take(BlockingQueue<T> queue) {
            while (true) {
                try {
                    return queue.take();
                } catch (InterruptedException e) {
                    interrupted = true;
                    synchronized (this) {
                        stop("the run was interrupted");
                        running.forEach(Thread::interrupt);
                    }
                }
            }
        }
    }
}
